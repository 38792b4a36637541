// Finds hands across the room's sessions.

import { api, signedIn } from "./api.js";
import { button, h, place, put } from "./dom.js";
import {
  ANY,
  backToWhereItWas,
  choiceFilter,
  chosenFilters,
  filterFields,
  playFilter,
  rulebookFilter,
  textFilter,
} from "./filters.js";
import { drawSheet, drawWarnings, latestIn } from "./sheets.js";
import { bookText, locale, numberText, t } from "./words.js";

const TITLE = t("Find hands", "Buscar manos");
const PAGE = 50;
const KINDS = [
  ["", t("With or without", "Con o sin")],
  ["any", t("Any finding", "Cualquier hallazgo")],
  ["violation", t("A violation", "Una infracción")],
  ["dealer-error", t("A dealer's error", "Un error del tallador")],
  ["floor-call", t("A floor call", "Una llamada al jefe de sala")],
  ["over-rake", t("Rake over its limit", "Comisión de más")],
  ["unchecked", t("Not fully checked", "Sin comprobar del todo")],
];

const results = h("div.stack", { "aria-live": "polite" });

const list = latestIn(results, async () => {
  const offset = Number(place.get("offset")) || 0;
  const finding = [place.get("finding"), place.get("rule")].filter(Boolean).join();
  const chosen = chosenFilters("rulebook", "simulated", "min_pot", "max_pot", "counted_under");
  const found = await api("hands/sheet", { query: { ...chosen, finding, offset, limit: PAGE } });
  const count = found.sheet.rows.length;
  const [first, last] = [numberText(offset + 1), numberText(offset + count)];
  const more = found.next ? t(", and there are more", ", y hay más") : "";
  return [
    chosen.counted_under && onlyUnder(chosen.counted_under),
    drawWarnings(found.left_out),
    count
      ? h(
          "div.panel",
          h("h2", t(`Hands ${first} to ${last}`, `Manos ${first} a ${last}`), more),
          drawSheet(found.sheet),
        )
      : h("p.panel.muted", found.none),
    h(
      "div.row",
      offset > 0 && button(t("Previous page", "Página anterior"), () => turnTo(Math.max(0, offset - PAGE))),
      found.next && button(t("Next page", "Página siguiente"), () => turnTo(found.next)),
    ),
  ];
});

/** @param {number} offset */
async function turnTo(offset) {
  place.set({ offset });
  await list();
  if (results.getBoundingClientRect().top < 0) results.scrollIntoView();
}

/**
 * An inspection's link brings this filter, which has no field.
 * @param {string} rulebook
 */
function onlyUnder(rulebook) {
  const lift = () => {
    place.set({ counted_under: null });
    turnTo(0);
  };
  const book = bookText(rulebook);
  return h(
    "p.strip",
    t(`Only sessions counted under ${book}.`, `Solo las sesiones contadas con ${book}.`),
    button(t("Show all", "Ver todas"), lift),
  );
}

await signedIn(TITLE, "./", async (/** @type {HTMLElement} */ main) => {
  /** @type {[string, string][]} */
  const rules = Object.entries(await api("rule-titles"));
  const changed = () => turnTo(0);
  put(
    main,
    h("div.strip", h("h1", TITLE)),
    h(
      "div.fields.filters",
      filterFields(changed),
      textFilter(t("Pot from", "Pozo desde"), "min_pot", changed, t("50,000", "50.000")),
      textFilter(t("Pot up to", "Pozo hasta"), "max_pot", changed),
      choiceFilter(t("Finding", "Hallazgo"), "finding", KINDS, changed),
      choiceFilter(
        t("Rule", "Regla"),
        "rule",
        [ANY, ...rules.sort((a, b) => a[1].localeCompare(b[1], locale))],
        changed,
      ),
      rulebookFilter(changed),
      playFilter(changed),
      button(t("Search", "Buscar"), changed, { class: "primary" }),
    ),
    results,
  );
  await list();
  backToWhereItWas();
});
