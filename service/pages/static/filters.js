// The fields that pick sessions by date, table, dealer and player. They keep their values in the address.

import { field, h, kept, place, select } from "./dom.js";
import { bookText, t } from "./words.js";

const FIELDS = [
  ["from", t("From", "Desde"), "24/12/2026"],
  ["to", t("To", "Hasta"), t("12/2026, or today", "12/2026, u hoy")],
  ["table", t("Table", "Mesa"), ""],
  ["dealer", t("Dealer", "Tallador"), ""],
  ["player", t("Player", "Jugador"), t("One or more: Ana, Beto", "Uno o más: Ana, Beto")],
];

export const ANY = ["", t("All", "Todos")];

/**
 * @param {...string} more The names of a page's own filters.
 * @returns {Record<string, string>} What was chosen, as the API takes it.
 */
export const chosenFilters = (...more) =>
  Object.fromEntries(
    [...FIELDS.map(([name]) => name), ...more].map((name) => [name, place.get(name)]).filter(([, value]) => value),
  );

/**
 * @param {string} label
 * @param {string} name
 * @param {() => void} changed
 * @param {string} [placeholder]
 */
export function textFilter(label, name, changed, placeholder) {
  const input = h("input", { type: "search", name, maxlength: 80, placeholder, value: place.get(name) });
  const take = () => {
    if (input.value.trim() === (place.get(name) ?? "")) return;
    place.set({ [name]: input.value.trim() });
    changed();
  };
  input.addEventListener("change", take);
  input.addEventListener("input", () => input.value || take()); // The cross that empties it changes nothing else.
  return field(label, input);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {string[][]} choices Pairs of value and label.
 * @param {() => void} changed
 */
export function choiceFilter(label, name, choices, changed) {
  const choice = select(choices, place.get(name) ?? "", { name });
  choice.addEventListener("change", () => {
    place.set({ [name]: choice.value });
    changed();
  });
  return field(label, choice);
}

/**
 * @param {() => void} changed
 * @returns {HTMLElement[]}
 */
export const filterFields = (changed) =>
  FIELDS.map(([name, label, placeholder]) => textFilter(label, name, changed, placeholder));

/** @param {() => void} changed */
export const rulebookFilter = (changed) =>
  choiceFilter(
    t("Rulebook", "Reglamento"),
    "rulebook",
    [ANY, ...["caba", "pba", "standard"].map((name) => [name, bookText(name)])],
    changed,
  );

/** @param {() => void} changed */
export const playFilter = (changed) =>
  choiceFilter(
    t("Play", "Juego"),
    "simulated",
    [ANY, ["false", "Real"], ["true", t("Simulated", "Simulado")]],
    changed,
  );

/**
 * @param {string} page
 * @param {Record<string, string>} values
 */
export const addressOf = (page, values) => `${page}#${new URLSearchParams(values)}`;

/** Call it once the list is drawn. A browser gives up on scrolling back long before that. */
export function backToWhereItWas() {
  const memory = kept(`scroll.${location.pathname}`, "sessionStorage");
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const before = memory.get();
  if (arrival?.type !== "navigate" && before?.address === location.href) scrollTo(0, before.top);
  addEventListener("pagehide", () => memory.set({ address: location.href, top: scrollY }));
}
