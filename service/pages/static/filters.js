// The fields that pick sessions by date, table, dealer and player. They keep their values in the address.

import { field, h, place } from "./dom.js";
import { t } from "./words.js";

const FIELDS = [
  ["from", t("From", "Desde"), t("24/12/2026 or 12/2026", "24/12/2026 o 12/2026")],
  ["to", t("To", "Hasta"), t("31/12/2026 or today", "31/12/2026 u hoy")],
  ["table", t("Table", "Mesa"), ""],
  ["dealer", t("Dealer", "Tallador"), ""],
  ["player", t("Player", "Jugador"), ""],
];

/** @returns {Record<string, string>} What was chosen, as the API takes it. */
export const chosenFilters = () =>
  Object.fromEntries(FIELDS.map(([name]) => [name, place.get(name)]).filter(([, value]) => value));

/**
 * @param {() => void} changed
 * @returns {HTMLElement[]}
 */
export function filterFields(changed) {
  return FIELDS.map(([name, label, placeholder]) => {
    const input = h("input", { type: "search", name, maxlength: 80, placeholder, value: place.get(name) });
    input.addEventListener("change", () => {
      place.set({ [name]: input.value.trim() });
      changed();
    });
    return field(label, input);
  });
}
