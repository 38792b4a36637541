// The kinds of question that the floor call asks, each answered by taps.

import { numberField } from "./amounts.js";
import { Refusal } from "./api.js";
import { button, h, put } from "./dom.js";
import { form } from "./forms.js";
import { picker } from "./picker.js";
import { numberText, t } from "./words.js";

/**
 * `answer` takes the value, and the words in which the dialog repeats it.
 * @template T
 * @typedef {{title: string, draw: (answer: (value: T, words: string) => unknown) => unknown}} Question
 */
/**
 * Yields questions, is sent their answers, and comes to a `T`.
 * @template T
 * @typedef {Generator<Question<unknown>, T, unknown>} Asking
 */
/** @typedef {{value: number, text: string}} Chip */
/** @typedef {{total: number, chips: number[]}} Pushed `chips` is empty where only the total is known. */

const NEXT = t("Next", "Seguir");

/** @template T @param {Question<T>} question @returns {Asking<T>} */
function* ask(question) {
  return /** @type {T} */ (yield question);
}

/**
 * @template T @param {string} title @param {[T, string, string?][]} options Value, label and hint.
 * @returns {Asking<T>}
 */
export const choice = (title, options) =>
  ask({
    title,
    draw: (answer) =>
      h(
        "div.answers",
        options.map(([value, label, hint]) =>
          button([h("bdi", label), hint && h("small", hint)], () => answer(value, label)),
        ),
      ),
  });

/** @param {string} title @param {number} scale @returns {Asking<number>} */
export const amount = (title, scale) =>
  ask({
    title,
    draw: (answer) =>
      form(
        NEXT,
        (/** @type {{amount: number}} */ values, /** @type {{amount: string}} */ written) =>
          answer(values.amount, written.amount),
        numberField(t("Amount", "Monto"), "amount", null, { scale, required: true }),
      ),
  });

/**
 * @param {string} title @param {number} count @param {string[]} out
 * @param {string} [unknown] The label for going on without them.
 * @returns {Asking<string[]>}
 */
export const cards = (title, count, out, unknown) =>
  ask({
    title,
    draw(answer) {
      const deck = picker(count, out);
      return [
        form(NEXT, () => answer(deck.cards(), deck.cards().join(" ")), deck),
        unknown && button(unknown, () => answer([], unknown)),
      ];
    },
  });

/**
 * Each tap adds a chip, and a tap on the pile takes one off.
 * @param {string} title @param {Chip[]} rack @param {number} scale
 * @param {{held?: number, none?: string}} settings The most that there can be, and the label for no chips at all.
 * @returns {Asking<Pushed>}
 */
export const chips = (title, rack, scale, { held = Infinity, none }) =>
  ask({
    title,
    draw(answer) {
      /** @type {Chip[]} */
      const pile = [];
      const sum = () => pile.reduce((total, chip) => total + chip.value, 0);
      const total = () => numberText(sum() / 10 ** scale, scale);
      const shown = h("div.pile", { "aria-live": "polite" });
      const offered = rack.filter((chip) => chip.value <= held);
      const keys = offered.map((chip) => button(chip.text, () => change(pile.length, 0, chip), { class: "token" }));
      /** @param {Chip} chip @param {number} place */
      const lying = (chip, place) =>
        button(`${chip.text} ×`, () => change(place, 1), {
          "aria-label": t(`Take off ${chip.text}`, `Sacar ${chip.text}`),
        });
      /** @param {number} place @param {number} removed @param {Chip[]} added */
      function change(place, removed, ...added) {
        pile.splice(place, removed, ...added);
        const empty = h("span.muted", t("Tap each chip.", "Tocá cada ficha."));
        put(shown, pile.length ? [pile.map(lying), h("b", `Total: ${total()}`)] : empty);
        for (const [n, key] of keys.entries()) key.disabled = sum() + offered[n].value > held;
      }
      change(0, 0);
      /** @param {{total: number | null}} typed @param {{total: string}} written */
      const done = (typed, written) => {
        if (Boolean(typed.total) === pile.length > 0) {
          const detail = t(
            "Tap the chips or type the total: one of the two.",
            "Tocá las fichas o escribí el total: una de las dos.",
          );
          throw new Refusal(422, { detail });
        }
        if (typed.total) return answer({ total: typed.total, chips: [] }, written.total);
        const words = pile.map((chip) => chip.text).join(" + ");
        return answer({ total: sum(), chips: pile.map((chip) => chip.value) }, words);
      };
      const onlyTheTotal = h(
        "details",
        h("summary", t("I only know the total", "Solo sé el total")),
        numberField("Total", "total", null, { scale }),
      );
      return [
        form(NEXT, done, h("div.rack", keys), shown, onlyTheTotal),
        none && button(none, () => answer({ total: 0, chips: [] }, none)),
      ];
    },
  });

/**
 * The last question: what else is so, by the incident's keys. Most often nothing is ticked.
 * @param {Record<string, string | false>} labels
 * @returns {Asking<Record<string, boolean>>}
 */
export const ticks = (labels) =>
  ask({
    title: Object.values(labels).some(Boolean)
      ? t("Tick anything else that is so", "Marcá si además pasó algo de esto")
      : t("Is that what happened?", "¿Fue eso lo que pasó?"),
    draw: (answer) =>
      form(
        t("See the ruling", "Ver qué corresponde"),
        (/** @type {object} */ values) => answer(Object.fromEntries(Object.keys(values).map((key) => [key, true])), ""),
        Object.entries(labels).map(
          ([name, label]) => label && h("label.tick", h("input", { type: "checkbox", name }), h("span", label)),
        ),
      ),
  });
