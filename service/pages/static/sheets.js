// Draws the room's papers, whose words and numbers come already written.

import { Refusal, request } from "./api.js";
import { button, h, put } from "./dom.js";
import { addressOf } from "./filters.js";
import { save, showReport } from "./paper.js";
import { problem, tell } from "./shell.js";
import { t } from "./words.js";

/** @typedef {Record<string, string>} Filters */
/** @typedef {{to: "hands" | "findings" | "sessions" | "replay", tags: Filters}} Link */
/** @typedef {{text: string, link: Link | null}} Cell */
/** @typedef {{title: string, headings: string[], rows: Cell[][], numbers: number[], notes: string[], total: boolean}} Sheet */
/** @typedef {{title: string, facts: string[][], warnings: string[], sheets: Sheet[], notes: string[]}} Paper */

/**
 * @param {Link} link
 * @param {Filters} filters Those of the whole paper, which the link narrows.
 */
function targetOf({ to, tags }, filters) {
  if (to === "replay") return addressOf("replay", tags);
  if (to !== "sessions") return addressOf("hands", { ...filters, ...tags });
  const { counted_under: rulebook, ...rest } = tags;
  return addressOf("./", { ...filters, ...rest, ...(rulebook && { rulebook }) });
}

/**
 * @param {Sheet} sheet
 * @param {Filters} [filters]
 */
export function drawSheet({ title, headings, rows, numbers, notes, total }, filters = {}) {
  /** @param {number} column */
  const kind = (column) => (numbers.includes(column) ? ".figure" : "");
  /** @type {(cell: Cell, column: number) => HTMLElement} */
  const drawn = ({ text, link }, column) =>
    h(`td${kind(column)}`, { dir: "auto" }, link ? h("a", { href: targetOf(link, filters) }, text) : text);
  const head = headings.map((heading, column) => h(`th${kind(column)}`, { scope: "col" }, heading));
  const body = rows.map((row) => h("tr", row.map(drawn)));
  return [
    h(
      "div.scrolls",
      { tabindex: 0, role: "group", "aria-label": title },
      h(total ? "table.books.totalled" : "table.books", h("thead", h("tr", head)), h("tbody", body)),
    ),
    drawNotes(notes),
  ];
}

/** @param {string[]} notes */
export const drawNotes = (notes) => notes.map((note) => h("p.muted.remark", note));

/** @param {string[]} warnings */
export const drawWarnings = (warnings) =>
  warnings.length > 0 &&
  h(
    "div.notice",
    warnings.map((each) => h("p", each)),
  );

/** @param {string[][]} facts */
export const drawFacts = (facts) =>
  h(
    "dl.facts",
    facts.map(([label, value]) => h("div", h("dt", label), h("dd", h("bdi", value)))),
  );

/**
 * @param {string} title
 * @param {string} path Of the route that makes the files.
 * @param {string} name Of the files, without their ending.
 * @param {Filters} [query]
 */
export function fileButtons(title, path, name, query = {}) {
  /** @type {(format: string, use: (file: Response) => Promise<void>) => () => void} */
  const fetching = (format, use) => () =>
    request(path, { query: { ...query, format } })
      .then(use)
      .catch((error) => tell(error.message));
  const print = fetching("html", async (file) => showReport(await file.text(), title, `${name}.html`));
  const download = fetching("xlsx", async (file) => save(`${name}.xlsx`, await file.blob()));
  return [button(t("Print", "Imprimir"), print), button(t("Save for Excel", "Guardar para Excel"), download)];
}

/**
 * Fills an element from the service. Of several requests under way, only the latest is shown.
 * @param {HTMLElement} element
 * @param {() => Promise<unknown>} draw
 */
export function latestIn(element, draw) {
  let asked = 0;
  return async () => {
    const mine = ++asked;
    element.setAttribute("aria-busy", "true");
    const content = await draw().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return problem(error.message);
    });
    if (mine === asked) put(element, content).removeAttribute("aria-busy");
  };
}
