// Fields for amounts, counts and rates. Python reads what is typed, and the field shows what it understood.

import { api, Refusal } from "./api.js";
import { field, h, put } from "./dom.js";
import { numberText, t } from "./words.js";

/** @typedef {{value: number | null, text: string, problem?: string}} Reading `value` is null for a blank field. */
/** @typedef {{scale?: number, percent?: boolean, hint?: string, required?: boolean, placeholder?: string}} Settings */

const PATIENCE = 10_000; // Milliseconds. A bet typed during a cut must not go out minutes later.

/** @type {WeakMap<Element, NumberInput>} */
const inputs = new WeakMap();
let made = 0;

/** Its value is whole: chips at the table's scale, a count, or a rate in basis points. */
export class NumberInput {
  /** Hears each reading of what is in the field. @type {(reading: Reading) => void} */
  onread = () => {};

  /** @param {string} name @param {number | null} value @param {Settings & Record<string, unknown>} settings */
  constructor(name, value, { scale = 0, percent = false, ...attributes }) {
    this.query = { scale, percent };
    /** @type {HTMLElement} */
    this.understood = h("small.understood", { id: `understood-${++made}`, "aria-live": "polite" });
    /** @type {HTMLInputElement} */
    this.input = h("input", {
      name,
      inputmode: "decimal",
      autocomplete: "off",
      "aria-describedby": this.understood.id,
      oninput: () => this.preview(false),
      onchange: () => this.preview(true),
      ...attributes,
    });
    /** @type {Reading & {typed: string}} */
    this.last = { typed: "", value: null, text: "" };
    inputs.set(this.input, this);
    if (value !== null) this.set(value);
  }

  /** @param {number} value */
  set(value) {
    const { scale, percent } = this.query;
    const units = value / 10 ** (percent ? 2 : scale);
    const places = percent ? (`${units}`.split(".")[1] ?? "").length : scale;
    // Three decimal places would read back as thousands.
    this.input.value = numberText(units, places === 3 ? 4 : places);
    this.last = { typed: this.input.value, value, text: numberText(units, places) + (percent ? "%" : "") };
    this.show(this.last, "");
  }

  /** @returns {Promise<Reading>} */
  async read() {
    const typed = this.input.value;
    if (!typed.trim() && !this.input.required) return { value: null, text: "" };
    if (typed === this.last.typed && this.last.text) return this.last;
    const asking = { query: { typed, ...this.query }, signal: AbortSignal.timeout(PATIENCE) };
    const reading = { value: null, text: "", ...(await api("amount", asking)) };
    if (typed !== this.input.value) return this.read();
    this.last = { ...reading, typed };
    return reading;
  }

  /** Half of an amount is no mistake, so the reason waits until the typing is `done`. @param {boolean} done */
  async preview(done) {
    try {
      const reading = await this.read();
      const understood = reading.text && t(`Read as ${reading.text}`, `Se lee ${reading.text}`);
      this.show(reading, done ? (reading.problem ?? understood) : understood);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.show({ value: null, text: "" }, ""); // Sending the form says what is wrong with the service.
    }
  }

  /** @param {Reading} reading @param {string} words */
  show(reading, words) {
    put(this.understood, words);
    this.input.setAttribute("aria-invalid", `${words === reading.problem}`);
    this.onread(reading);
  }

  /** For sending. What is not understood is refused, with the field's name and the reason. */
  async accepted() {
    const reading = await this.read();
    if (!reading.problem) return reading;
    this.show(reading, reading.problem);
    this.input.closest("details")?.setAttribute("open", "");
    this.input.focus();
    const label = this.input.ariaLabel ?? this.input.labels?.[0].firstChild?.textContent;
    throw new Refusal(422, { detail: `${label}: ${reading.problem}` });
  }
}

/** @param {unknown} label @param {string} name @param {number | null} value @param {Settings} settings */
export function numberField(label, name, value, { hint, ...settings } = {}) {
  const { input, understood } = new NumberInput(name, value, settings);
  return h("div", field(label, input, hint), understood);
}

/**
 * A form's values by name, with its numbers read. `written` has those numbers as people read them.
 * @param {HTMLFormElement} form
 */
export async function valuesOf(form) {
  /** @type {Record<string, unknown>} */
  const values = Object.fromEntries(new FormData(form));
  /** @type {Record<string, string>} */
  const written = {};
  for (const element of form.querySelectorAll("input:enabled")) {
    const number = inputs.get(element);
    if (!number) continue;
    const { value, text } = await number.accepted();
    values[number.input.name] = value;
    written[number.input.name] = text;
  }
  return { values, written };
}
