// The floor's ruling, for the dealer to read out and apply. Its words come from Python.

import { myName } from "./api.js";
import { button, field, h } from "./dom.js";
import { form } from "./forms.js";
import { reason } from "./panels.js";
import { picker } from "./picker.js";
import { cardsOut } from "./seated.js";
import { t } from "./words.js";

/** @typedef {import("./seated.js").View} View */
/** @typedef {import("./orders.js").Orders} Orders */
/** @typedef {{kind: string, text: string, source: string | null, choices: Remedy[]}} Remedy */
/** @typedef {Remedy & {by: string, why: string}} Applied */
/**
 * Applying it takes `cards` cards. Those in `from` are on the table, and may be among them.
 * @typedef {{text: string, source: string, by: "player" | "dealer", remedy: Remedy, cards: number,
 *   from: string[]}} Ruling
 */

const APPLY = t("Apply the ruling", "Aplicar la decisión");

/** @param {Remedy} remedy */
function convention({ source }) {
  const house = t("House convention, not a rulebook's text", "Convención de la casa, no texto de un reglamento");
  return h("small.source.house", source ? `${house} · ${source}` : house);
}

/** The ruling that play waits for. @param {View} view @param {Orders} orders */
export function ruling(view, orders) {
  if (!view.ruling) return [];
  const { remedy } = view.ruling;
  const may = view.table?.may ?? [];
  const managers = t(
    "A manager decides this, by opening this table with their own sign-in.",
    "Lo decide un encargado, abriendo esta mesa con su propio acceso.",
  );
  return [
    h("p.whose", h("b", t("The floor's ruling", "Decisión del jefe de sala"))),
    reason(view.ruling),
    h("div.notice.read-out", h("p", remedy.text), convention(remedy)),
    may.includes("apply_remedy")
      ? applying(view, view.ruling, orders)
      : may.includes("call_floor") && h("p.notice.dispute", managers),
  ];
}

/** @param {View} view @param {Ruling} ruling @param {Orders} orders */
function applying(view, { remedy, cards, from }, orders) {
  if (remedy.choices.length) return choosing(remedy.choices, orders);
  /** @param {string} label @param {Record<string, string>} [attributes] */
  const plainly = (label, attributes) => button(label, () => orders.attempt({ do: "apply_remedy" }), attributes);
  const final = t("A void hand cannot be taken back.", "Una mano anulada no se puede deshacer.");
  if (!cards) return [remedy.kind === "void" && h("p", final), h("div.moves", plainly(APPLY, { class: "primary" }))];
  const deck = picker(
    cards,
    cardsOut(view).filter((code) => !from.includes(code)),
  );
  const flop = remedy.kind === "scramble";
  return [
    h("p", h("b", flop ? t("The new flop", "El nuevo flop") : t("The new card", "La carta nueva"))),
    form(APPLY, () => orders.send({ do: "apply_remedy", cards: deck.cards() }), deck),
    !flop && plainly(t("Apply, with the card unseen", "Aplicar sin ver la carta")),
  ];
}

/** @param {Remedy[]} choices @param {Orders} orders */
function choosing(choices, orders) {
  /** @param {Remedy} choice */
  const option = ({ kind, text }) =>
    h("label.tick", h("input", { type: "radio", name: "kind", value: kind, required: true }), h("span", text));
  return form(
    APPLY,
    (/** @type {Record<string, string>} */ values) => orders.send({ do: "apply_remedy", ...values }),
    h("fieldset.winners", h("legend.unseen", t("What the floor chooses", "Qué elige la sala")), choices.map(option)),
    field(t("Who decides", "Quién decide"), h("input", { name: "by", value: myName, required: true, maxlength: 80 })),
    field(t("Why", "Motivo"), h("input", { name: "why", required: true, autocomplete: "off" })),
  );
}

/** What was applied since the last entry, asked for or not. @param {View} view */
export const appliedRulings = (view) =>
  view.ruled.map((applied) =>
    h(
      "div.notice.right.ruled",
      h("b", t("Ruling applied", "Decisión aplicada")),
      h("p", applied.text),
      applied.by && h("p.muted", h("bdi", applied.by), ": ", h("bdi", applied.why)),
      convention(applied),
    ),
  );
