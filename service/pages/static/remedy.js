// What the floor does about a finding. Python gives the words.

import { h } from "./dom.js";

/**
 * @typedef {object} Remedy
 * @property {string} label
 * @property {string} text
 * @property {string[]} choices
 * @property {string} source
 * @property {string | null} applied What the floor did, where the record says.
 * @property {string | null} fault
 */

/** @param {Remedy | null | undefined} remedy */
export function drawRemedy(remedy) {
  if (!remedy) return null;
  const choices = remedy.choices.map((choice) => h("li", choice));
  return h(
    "div.remedy",
    h("p", h("b", `${remedy.label}: `), remedy.text),
    choices.length > 0 && h("ul", choices),
    remedy.applied && h("p", h("b", remedy.applied)),
    h("p", remedy.fault, h("small.source.house", remedy.source)),
  );
}
