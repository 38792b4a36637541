// The list of sessions, with filters and the state of each one's hash chain.

import { api, signedIn } from "./api.js";
import { button, field, grid, h, panel, place, put } from "./dom.js";
import {
  ANY,
  addressOf,
  backToWhereItWas,
  choiceFilter,
  chosenFilters,
  filterFields,
  playFilter,
  rulebookFilter,
} from "./filters.js";
import { chainOf, checking } from "./session-card.js";
import { problem } from "./shell.js";
import { bookText, clockText, locale, numberText, t } from "./words.js";

const TITLE = t("Sessions", "Sesiones");
const PAGE = 25;
const ORIGINS = {
  recorded: t("Real table", "Mesa real"),
  dealt: t("Dealt by Tallador", "Reparte Tallador"),
  simulated: t("Simulated", "Simulada"),
  imported: t("Imported", "Importada"),
};
const ENDINGS = {
  time: t("Time ran out", "Por tiempo"),
  three_players: t("Three players left", "Quedaron tres"),
  closed: t("Closed", "Cerrada"),
};
const HEADINGS = [
  t("Session", "Sesión"),
  t("Opened", "Apertura"),
  t("Dealers", "Talladores"),
  t("Chain", "Cadena"),
  t("Rulebook", "Reglamento"),
  t("Kind", "Tipo"),
  t("Hands", "Manos"),
  t("Length", "Duración"),
  t("State", "Estado"),
];
const WITH_SIMULATED = t("with simulated play", "con juego simulado");

const results = h("div.stack");
let latest;

/** By the clock that the session was recorded on, whatever this browser's zone. */
function openedText(opened) {
  const day = { day: "2-digit", month: t("short", "2-digit"), year: "numeric", timeZone: "UTC" };
  return `${new Date(opened.slice(0, 10)).toLocaleDateString(locale, day)} ${opened.slice(11, 16)}`;
}

const tableText = (name) => (/^(\d+|.)$/.test(name) ? t(`Table ${name}`, `Mesa ${name}`) : name);

function cells(session, chain) {
  const { id, name, rulebook, origin, hands, clock, end_reason, live, opened, dealers, simulated } = session;
  const address = (page) => `${page}#${new URLSearchParams({ session: id })}`;
  const unended = live
    ? h("a", { href: address("console") }, t("In play: open the console", "En juego: abrir la consola"))
    : t("Not ended", "Sin terminar");
  const title = h("a", { href: address("replay") }, name ? h("bdi", tableText(name)) : h("code", id));
  return [
    [title, name && h("small.id", h("code", id))],
    opened ? openedText(opened) : "-",
    dealers.join(", ") || "-",
    chain,
    bookText(rulebook),
    [ORIGINS[origin], simulated && origin !== "simulated" && h("small.id", WITH_SIMULATED)],
    numberText(hands),
    clock ? clockText(clock) : "-",
    ENDINGS[end_reason] ?? unended,
  ];
}

/** The page is in the address, so that going back returns to it. */
async function turnTo(before) {
  place.set({ before });
  await list();
  if (results.getBoundingClientRect().top < 0) results.scrollIntoView();
}

async function list() {
  const before = place.get("before");
  const mine = (latest = {});
  const open = { open: true, ended: false }[place.get("status")];
  const query = {
    limit: PAGE,
    before,
    open,
    ...chosenFilters("rulebook", "origin", "disputed", "simulated"),
    prefix: place.get("id"),
  };
  const { sessions, next, failure } = await api("sessions", { query }).catch((failure) => ({ failure }));
  if (latest !== mine) return;
  if (failure) return put(results, problem(failure.message));
  if (!sessions.length)
    return put(
      results,
      h(
        "p.panel.muted",
        t(
          "No sessions here yet. Open a table, run a study, or widen the filters.",
          "Acá todavía no hay sesiones. Abrí una mesa, corré un estudio o ampliá los filtros.",
        ),
      ),
    );
  const chains = sessions.map(checking);
  const pages = [
    before && button(t("Newest", "Las más nuevas"), () => turnTo(null)),
    next && button(t("Older", "Anteriores"), () => turnTo(next)),
  ];
  put(
    results,
    h(
      "div.panel",
      grid(
        TITLE,
        HEADINGS,
        sessions.map((session, n) => cells(session, chains[n])),
      ),
    ),
    h("div.row", pages),
  );
  checkChains(sessions, chains, mine);
}

async function checkChains(sessions, chains, mine) {
  for (const [n, session] of sessions.entries()) {
    if (latest === mine) put(chains[n], await chainOf(session.id));
  }
}

function filters() {
  const changed = () => turnTo(null);
  const choice = (label, name, choices) => choiceFilter(label, name, [ANY, ...choices], changed);
  const oninput = ({ target }) => {
    place.set({ id: (target.value = target.value.toLowerCase().replace(/[^0-9a-f]/g, "")) });
    changed();
  };
  return h(
    "div.fields.filters",
    filterFields(changed),
    rulebookFilter(changed),
    choice(t("Kind", "Tipo"), "origin", Object.entries(ORIGINS)),
    playFilter(changed),
    choice(t("State", "Estado"), "status", [
      ["open", t("Not ended", "Sin terminar")],
      ["ended", t("Ended", "Terminada")],
    ]),
    choice(t("Disputes", "Disputas"), "disputed", [["true", t("With one open", "Con alguna abierta")]]),
    field(
      t("Id starts with", "El id empieza con"),
      h("input", { type: "search", maxlength: 16, value: place.get("id"), oninput }),
    ),
    button(t("Search", "Buscar"), changed),
  );
}

/** A study adds hundreds of sessions at once, and would bury the tables in play. */
async function inPlay() {
  const lists = await Promise.all(
    ["recorded", "dealt"].map((origin) => api("sessions", { query: { origin, open: true } })),
  );
  const link = ({ id, name, rulebook }) =>
    h("a.button", { href: `console#session=${id}` }, h("bdi", `${name || id} · ${bookText(rulebook)}`));
  const tables = lists.flatMap((list) => list.sessions).filter((session) => session.live);
  return tables.length > 0 && panel(t("Tables in play", "Mesas en juego"), h("div.row", tables.map(link)));
}

/** For the same reason, a room that has both kinds is first shown its real play. */
async function startWithRealPlay() {
  if (location.hash.length > 1) return;
  const kinds = [{ origin: "simulated" }, { simulated: false }];
  const lists = await Promise.all(kinds.map((kind) => api("sessions", { query: { ...kind, limit: 1 } })));
  if (lists.every((list) => list.sessions.length)) place.set({ simulated: "false" });
}

await signedIn(TITLE, "./", async (main, me) => {
  if (me.session) return location.replace(`console#${new URLSearchParams({ session: me.session })}`);
  const open =
    ["manager", "dealer"].includes(me.role) &&
    h("a.button.primary", { href: "console" }, t("Open a table", "Abrir una mesa"));
  const onclick = ({ target }) => (target.href = addressOf("hands", chosenFilters("rulebook", "simulated")));
  const hands = me.role !== "spectator" && h("a.button", { href: "hands", onclick }, t("Find hands", "Buscar manos"));
  await startWithRealPlay();
  put(main, h("div.strip", h("h1", TITLE), h("div.choices", hands, open)), await inPlay(), filters(), results);
  await list();
  backToWhereItWas();
});
