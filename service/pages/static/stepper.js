// Buttons that move a bet by one chip.

import { button } from "./dom.js";
import { t } from "./words.js";

/**
 * Down and up, to the next multiple of `step` within the limits.
 * @param {import("./amounts.js").NumberInput} total
 * @param {number} step @param {number} least @param {number} most
 * @param {import("./orders.js").Orders} orders
 */
export function stepButtons(total, step, least, most, orders) {
  /** @param {(steps: number) => number} next */
  const move = async (next) => {
    const { value } = await total.accepted();
    total.set(Math.min(most, Math.max(least, step * next((value ?? least) / step))));
  };
  const down = () => orders.guard(move((steps) => Math.ceil(steps) - 1));
  const up = () => orders.guard(move((steps) => Math.floor(steps) + 1));
  return [
    button("−", down, { "aria-label": t("One chip less", "Una ficha menos") }),
    button("+", up, { "aria-label": t("One chip more", "Una ficha más") }),
  ];
}
