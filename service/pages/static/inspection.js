// A period's inspection. Each figure leads to its hands.

import { api, signedIn } from "./api.js";
import { button, h, panel, place, put } from "./dom.js";
import { backToWhereItWas, choiceFilter, chosenFilters, filterFields, rulebookFilter } from "./filters.js";
import { drawFacts, drawNotes, drawSheet, drawWarnings, fileButtons, latestIn } from "./sheets.js";
import { t } from "./words.js";

const TITLE = t("Inspection", "Inspección");
const PLAY = [
  ["", "Real"],
  ["true", t("Simulated", "Simulado")],
];

const results = h("div.stack", h("p.muted", { role: "status" }, t("Adding up…", "Sumando…")));

const report = latestIn(results, async () => {
  const query = { simulated: "false", ...chosenFilters("rulebook", "simulated") };
  /** @type {import("./sheets.js").Paper} */
  const paper = await api("inspection/paper", { query });
  const period = new Set([place.get("from"), place.get("to")].filter(Boolean));
  const name = [t("inspection", "inspeccion"), ...period].join("_").replace(/[^\w-]+/g, "-");
  const files = fileButtons(paper.title, "inspection", name, query);
  return [
    h("div.strip", drawFacts(paper.facts), h("div.choices", files)),
    drawWarnings(paper.warnings),
    paper.sheets.map((sheet) => panel(sheet.title, drawSheet(sheet, query))),
    drawNotes(paper.notes),
  ];
});

/** @param {number} ago */
function month(ago) {
  const today = new Date();
  const first = new Date(today.getFullYear(), today.getMonth() - ago);
  return `${first.getMonth() + 1}/${first.getFullYear()}`;
}

await signedIn(TITLE, "inspection", async (/** @type {HTMLElement} */ main) => {
  const fields = h("div.fields.filters");
  const drawFields = () =>
    put(
      fields,
      filterFields(report),
      rulebookFilter(report),
      choiceFilter(t("Play", "Juego"), "simulated", PLAY, report),
      button(t("Show", "Ver"), report, { class: "primary" }),
    );
  /** @type {(label: string, days: string) => HTMLElement} */
  const period = (label, days) =>
    button(label, () => {
      place.set({ from: days, to: days });
      drawFields();
      report();
    });
  const periods = [
    period(t("Yesterday", "Ayer"), t("yesterday", "ayer")),
    period(t("This month", "Este mes"), month(0)),
    period(t("Last month", "El mes pasado"), month(1)),
  ];
  put(main, h("div.strip", h("h1", TITLE), h("div.choices", periods)), drawFields(), results);
  await report();
  backToWhereItWas();
});
