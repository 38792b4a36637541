// The console's view of a table, and what its controls all need to read from it.

import { seatText, t } from "./words.js";

/** @typedef {{number: number, name: string, cards: string[], state: string}} Seated */
/**
 * As `console_view` gives it, with `table.may` listing the orders that the viewer may send.
 * @typedef {object} View
 * @property {number} version
 * @property {{boards: string[][], burns: string[]} & Record<`seat${number}`, Seated>} scene
 * @property {{seats: number, scale: number}} terms
 * @property {{may: string[]} | null} table
 * @property {import("./incidents.js").Offer | null} floor
 * @property {import("./floor-ruling.js").Ruling | null} ruling
 * @property {import("./floor-ruling.js").Applied[]} ruled
 * @property {{pots: import("./winners.js").Pot[]}} due
 */

/** @type {Record<string, string>} */
export const MOVES = {
  fold: t("Fold", "Retirarse"),
  check: t("Check", "Pasar"),
  call: t("Call", "Igualar"),
  bet: t("Bet", "Apostar"),
  raise: t("Raise", "Subir"),
};

/** @param {View} view @returns {Seated[]} */
export function seatsOf({ scene, terms }) {
  const seats = Array.from({ length: terms.seats }, (_, n) => ({ ...scene[`seat${n + 1}`], number: n + 1 }));
  return seats.filter((seat) => seat.name);
}

/** The cards known to have left the deck, but for one seat's. @param {View} view @param {number} [but] */
export const cardsOut = (view, but) => [
  ...view.scene.boards.flat(),
  ...view.scene.burns,
  ...seatsOf(view).flatMap((seat) => (seat.number === but ? [] : seat.cards)),
];

/** @param {View} view @param {number} seat */
export function nameAt(view, seat) {
  const name = view.scene[`seat${seat}`]?.name;
  return name ? `${name} (${seatText(seat).toLowerCase()})` : seatText(seat);
}
