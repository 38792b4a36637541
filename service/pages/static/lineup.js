// The form that starts a hand on the desk: the rulebook, the blinds, the players and the button.

import { numberField } from "./amounts.js";
import { api } from "./api.js";
import { field, h, select } from "./dom.js";
import { formDialog } from "./forms.js";
import { bookText, seatText, t } from "./words.js";

const NAMES = Array.from({ length: 10 }, (_, n) => t(`P${n + 1}`, `J${n + 1}`));
/** @type {object} */
const required = { required: true };
const USUAL = { players: 6, small: 500, big: 1000, chips: 100_000 };

/** @param {string} rulebook The one chosen so far, if any. @param {(notes: string) => void} written */
export function askLineup(rulebook, written) {
  const rows = NAMES.map((name, n) =>
    h(
      "fieldset.lineup",
      field(seatText(n + 1), h("input", { name: `name${n}`, value: name, required: true, autocomplete: "off" })),
      numberField(t("Chips", "Fichas"), `chips${n}`, USUAL.chips, required),
      h(
        "label.tick",
        h("input", { type: "radio", name: "button", value: n + 1, checked: n === 0, required: true }),
        t("Button", "Botón"),
      ),
    ),
  );
  /** @param {number} count */
  const seat = (count) => {
    for (const [n, row] of rows.entries()) {
      row.hidden = row.disabled = n >= count;
      if (row.hidden) row.querySelector("[type=radio]").checked = false;
    }
  };
  const counts = NAMES.slice(1).map((_, n) => [n + 2, `${n + 2}`]);
  const count = select(counts, USUAL.players, { onchange: () => seat(Number(count.value)) });
  seat(USUAL.players);
  /** @param {Record<string, string | number>} values */
  const send = async (values) => {
    const { rulebook, small_blind, big_blind } = values;
    const players = NAMES.slice(0, Number(count.value)).map((_, n) => ({
      name: `${values[`name${n}`]}`.trim(),
      chips: values[`chips${n}`],
    }));
    const json = { rulebook, small_blind, big_blind, players, button: Number(values.button) };
    written((await api("desk/lineup", { json })).notes);
  };
  const books = [
    ["", t("Choose one", "Elegí uno")],
    ...["caba", "pba", "standard"].map((name) => [name, bookText(name)]),
  ];
  formDialog(t("Who was playing", "Quiénes jugaban"), t("Start the hand", "Empezar la mano"), send, [
    h(
      "div.fields",
      field(t("It was played under", "Se jugó según"), select(books, rulebook, { name: "rulebook", required: true })),
      field(t("Players", "Jugadores"), count),
      numberField(t("Small blind", "Ciega chica"), "small_blind", USUAL.small, required),
      numberField(t("Big blind", "Ciega grande"), "big_blind", USUAL.big, required),
    ),
    h("p.muted", t("Clockwise, with their chips at the start.", "En sentido horario, con sus fichas al empezar.")),
    rows,
  ]);
}
