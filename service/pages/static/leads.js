// Leads on collusion in a period, each with links to its hands in the replay.

import { api, Refusal, signedIn } from "./api.js";
import { field, h, panel, place, put, select } from "./dom.js";
import { chosenFilters, filterFields } from "./filters.js";
import { problem } from "./shell.js";
import { handText, locale, numberText, t } from "./words.js";

/**
 * @typedef {{session: string, hand: number, opened: string | null, table: string | null, text: string}} Hand
 * @typedef {{title: string, text: string, hands: Hand[]}} Lead
 * @typedef {{leads: Lead[], broken: string[], summary: string, notes: string[], losses: string[]}} Review
 */

const TITLE = t("Leads on collusion", "Indicios de colusión");
const PURPOSE = t(
  "Pairs who may be passing chips to each other, or not betting against each other. A lead is a reason to look at the hands, never a violation.",
  "Parejas que quizá se pasan fichas, o que no se apuestan entre sí. Un indicio es un motivo para mirar las manos, nunca una infracción.",
);
const PLAY = [
  ["", t("Real, if any", "Real, si hay")],
  ["true", t("Simulated", "Simulado")],
];
const HANDS_SHOWN = 5;

const results = h("div.stack");
let asked = 0;

/** @param {Hand} hand */
function handItem({ session, hand, opened, table, text }) {
  const day = opened && new Date(opened.slice(0, 10)).toLocaleDateString(locale, { timeZone: "UTC" });
  const where = [day, table].filter(Boolean).join(" · ") || session;
  // In another tab, because coming back to this one would look through the whole period again.
  const href = `replay#${new URLSearchParams({ session, hand: `${hand}` })}`;
  return h("li", h("a", { href, target: "_blank" }, handText(hand)), " ", h("small", h("bdi", where)), h("p", text));
}

/** @param {Lead} lead */
function leadPanel({ title, text, hands }) {
  const rest = hands.slice(HANDS_SHOWN);
  const more = `${t("More hands", "Más manos")} (${numberText(rest.length)})`;
  return h(
    "section.panel.stack",
    h("div", h("h2", title)),
    h("p", text),
    h("ul.stack", hands.slice(0, HANDS_SHOWN).map(handItem)),
    rest.length > 0 && h("details", h("summary", more), h("ul.stack", rest.map(handItem))),
  );
}

/** @param {Review} review */
function show({ leads, broken, summary, notes, losses }) {
  const remarks = notes.map((note, n) => (n < broken.length ? problem(note) : h("p.muted", note)));
  const [caution, ...pairs] = losses;
  const lines = pairs.map((pair) => h("li", pair));
  put(
    results,
    h("div", h("p", { role: "status" }, h("b", summary)), remarks),
    leads.map(leadPanel),
    lines.length > 0 && panel(t("Largest losses", "Mayores pérdidas"), h("p.muted", caution), h("ul.stack", lines)),
  );
}

async function look() {
  const mine = ++asked;
  put(results, h("p.muted", { role: "status" }, t("Looking through the hands…", "Revisando las manos…")));
  try {
    const review = await api("leads", { query: { ...chosenFilters(), simulated: place.get("simulated") } });
    if (mine === asked) show(review);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (mine === asked) put(results, problem(error.message));
  }
}

/** A month takes seconds, so a changed field asks for nothing until the form is sent. */
function form() {
  const outdated = () => {
    asked++;
    put(results);
  };
  const play = select(PLAY, place.get("simulated") ?? "");
  play.addEventListener("change", () => {
    place.set({ simulated: play.value });
    outdated();
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    look();
  };
  return h(
    "form.stack",
    { onsubmit },
    h("div.fields", filterFields(outdated), field(t("Play", "Juego"), play)),
    h("div.row", h("button.primary", t("Look for leads", "Buscar indicios"))),
  );
}

await signedIn(TITLE, "leads", async (/** @type {HTMLElement} */ main) => {
  put(main, h("h1", TITLE), h("p.muted", PURPOSE), form(), results);
  if (Object.keys(chosenFilters()).length) await look();
});
