// The form that starts a study. The buy-in, the fee and the chip follow the blinds until they are typed over.

import { NumberInput, valuesOf } from "./amounts.js";
import { api, Refusal } from "./api.js";
import { field, h, put, select } from "./dom.js";
import { form } from "./forms.js";
import { t } from "./words.js";

/** @typedef {Record<string, any>} Values */

const BOTH = ["caba", "pba"];
const QUESTIONS = [
  {
    title: t(
      "What does the house take: CABA's rake or PBA's seat fee?",
      "¿Cuánto recauda la casa: la comisión de CABA o el asiento de PBA?",
    ),
    books: BOTH,
    show: ["house_take", "cost_per_hour", "hours_played"],
  },
  {
    title: t("How often does a table break before its time?", "¿Cada cuánto se desarma una mesa antes de tiempo?"),
    books: BOTH,
    show: ["broke_early", "minutes"],
  },
  {
    title: t(
      "How often would the two rulebooks rule differently?",
      "¿Cada cuánto resolverían distinto los dos reglamentos?",
    ),
    books: BOTH,
    show: ["hands_that_differ", "other_minimum_raise", "other_right_to_raise", "other_button_or_blinds"],
  },
  ...BOTH.map((book) => ({
    title: t(
      `What is a night like under ${book.toUpperCase()}?`,
      `¿Cómo es una noche con el reglamento de ${book.toUpperCase()}?`,
    ),
    books: [book],
    show: ["hands", "minutes", "players", "pot", "house_take", "broke_early"],
  })),
];
const SENSITIVITIES = [
  [0, t("Nobody minds", "A nadie le importa")],
  [0.5, t("10% dearer loses 5% of the players", "Un 10% más caro espanta al 5%")],
  [1, t("10% dearer loses 10% of the players", "Un 10% más caro espanta al 10%")],
  [2, t("10% dearer loses 20% of the players", "Un 10% más caro espanta al 20%")],
];

/** @param {Values} values @param {Record<string, string>} written */
function studyOf(values, written) {
  const { title, books, show } = QUESTIONS[values.question];
  const { sessions, seed, players, small_blind, big_blind, chip, stack } = values;
  /** @type {Record<string, Values>} */
  const sets = {
    caba: {
      name: t(`CABA, ${written.rake} rake`, `CABA, comisión de ${written.rake}`),
      rake_basis_points: values.rake,
      rake_cap: values.rake_cap ?? undefined,
      rake_step: values.rake_step ?? undefined,
    },
    pba: {
      name: t(`PBA, seat fee of ${written.seat_fee}`, `PBA, asiento de ${written.seat_fee}`),
      seat_fee: values.seat_fee,
    },
    standard: {
      name: t(`${written.time_charge} each half hour`, `${written.time_charge} por media hora`),
      time_charge: values.time_charge,
    },
  };
  return {
    title,
    sessions,
    seed,
    show,
    terms: { small_blind, big_blind, chip },
    settings: { players, stack, charges_from_budget: true, price_sensitivity: Number(values.sensitivity) },
    compare: [...books, ...(values.time_charge ? ["standard"] : [])].map((rulebook) => ({
      rulebook,
      ...sets[rulebook],
    })),
  };
}

export class StudyForm {
  /** @type {Record<string, NumberInput>} */
  numbers = {};
  following = new Set(["chip", "stack", "seat_fee"]);
  warnings = h("div.stack", { role: "status" });
  /** Why the service would not play what is in the form. @type {string | null} */
  refusal = null;
  /** The last study sent, and the key under which the service knows it again. */
  sent = { body: "", key: "" };
  /** Each waits for the one before, so that an old answer never lands on newer blinds. */
  updating = Promise.resolve();

  /** @param {(batch: Values) => Promise<void>} started */
  constructor(started) {
    const questions = select(
      QUESTIONS.map(({ title }, n) => [n, title]),
      0,
      { name: "question" },
    );
    /** @type {HTMLFormElement} */
    this.element = form(
      t("Start the study", "Empezar el estudio"),
      async () => started(await this.send()),
      field(t("Question", "Pregunta"), questions),
      h(
        "div.fields",
        this.number(t("Small blind", "Ciega chica"), "small_blind", 500),
        this.number(t("Big blind", "Ciega grande"), "big_blind", 1000),
        this.number(t("Smallest chip", "Ficha mínima"), "chip", null, { required: false }),
        this.number(t("Usual buy-in", "Compra habitual"), "stack", null, { required: false }),
        this.number(t("CABA rake, %", "Comisión CABA, %"), "rake", 500, { percent: true }),
        this.number(t("Most rake in a hand", "Tope de comisión"), "rake_cap", null, {
          required: false,
          placeholder: t("none", "sin tope"),
        }),
        this.number(t("PBA seat fee", "Asiento PBA"), "seat_fee", null, { required: false }),
        this.number(t("Rake in steps of", "Comisión por tramos de"), "rake_step", null, { required: false }),
        this.number(t("Also try, per half hour", "Probar también, por media hora"), "time_charge", null, {
          required: false,
        }),
        this.number(t("Players", "Jugadores"), "players", 9),
        this.number(t("Sessions", "Sesiones"), "sessions", 200),
        this.number(t("Seed", "Semilla"), "seed", 0),
      ),
      field(
        t("How players take the price", "Cómo cae el precio entre los jugadores"),
        select(SENSITIVITIES, 0.5, { name: "sensitivity" }),
        t(
          "An assumption. The report says how far its answer rests on it.",
          "Es un supuesto. El informe dice cuánto pesa.",
        ),
      ),
      this.warnings,
    );
    this.element.addEventListener("input", ({ target }) => {
      this.following.delete(/** @type {HTMLInputElement} */ (target).name);
    });
    this.element.addEventListener("change", () => this.update());
    this.update();
  }

  /** @param {string} label @param {string} name @param {number | null} value @param {Values} settings */
  number(label, name, value, settings = {}) {
    const number = new NumberInput(name, value, { required: true, ...settings });
    this.numbers[name] = number;
    return h("div", field(label, number.input), number.understood);
  }

  update() {
    this.updating = this.updating
      .then(() => this.follow())
      .then(() => this.warn())
      .catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        put(this.warnings); // Sending the form says what is wrong.
      });
  }

  async follow() {
    const [small, big] = await Promise.all([this.numbers.small_blind.read(), this.numbers.big_blind.read()]);
    if (small.value === null || !big.value) return;
    const usual = await api("batches/usual", { query: { small_blind: small.value, big_blind: big.value } });
    for (const [name, value] of Object.entries(usual)) {
      const { input } = this.numbers[name];
      if (!input.value.trim()) this.following.add(name);
      if (!this.following.has(name)) continue;
      this.numbers[name].set(value);
      if (input === document.activeElement) input.select(); // Whoever tabbed here types over it.
    }
  }

  async warn() {
    this.refusal = null;
    const readings = await Promise.all(Object.values(this.numbers).map((number) => number.read()));
    if (readings.some((reading) => reading.problem)) return;
    /** @type {{warnings: string[], refusal: string | null}} */
    const { warnings, refusal } = await api("batches/check", { json: await this.study() });
    this.refusal = refusal;
    put(
      this.warnings,
      warnings.map((warning) => h("p.notice", warning)),
    );
  }

  async study() {
    const { values, written } = await valuesOf(this.element);
    return studyOf(values, written);
  }

  /** The same study, sent again, is the one that was started. */
  async send() {
    this.update();
    await this.updating;
    const json = await this.study();
    if (this.refusal) throw new Refusal(422, { detail: this.refusal });
    const body = JSON.stringify(json);
    if (body !== this.sent.body) this.sent = { body, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    return api("batches", { json, headers: { "Idempotency-Key": this.sent.key } });
  }
}
