// The list of sessions, with filters and the state of each one's hash chain.

import { Refusal, api, sessionPath, signedIn } from "./api.js";
import { button, field, grid, h, icon, panel, place, put, select } from "./dom.js";
import { problem } from "./shell.js";
import { bookText, clockText, numberText, t } from "./words.js";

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
  t("Chain", "Cadena"),
  t("Rulebook", "Reglamento"),
  t("Kind", "Tipo"),
  t("Hands", "Manos"),
  t("Length", "Duración"),
  t("State", "Estado"),
];
const ANY = ["", t("All", "Todos")];

const results = h("div.stack");
let latest;

function cells(session, chain) {
  const { id, name, rulebook, origin, hands, clock, end_reason, live } = session;
  const address = (page) => `${page}#${new URLSearchParams({ session: id })}`;
  const unended = live
    ? h("a", { href: address("console") }, t("In play: open the console", "En juego: abrir la consola"))
    : t("Not ended", "Sin terminar");
  const title = h("a", { href: address("replay") }, name ? h("bdi", name) : h("code", id));
  return [
    [title, name && h("small.id", h("code", id))],
    chain,
    bookText(rulebook),
    ORIGINS[origin],
    numberText(hands),
    clockText(clock),
    ENDINGS[end_reason] ?? unended,
  ];
}

async function chainOf(session) {
  try {
    const { ok, breaks } = await api(sessionPath(session.id, "/verify"));
    return ok
      ? h("span.tag", icon("right"), t(" Whole", " Íntegra"))
      : [h("span.tag.violation", icon("wrong"), t(" Broken", " Rota")), h("small.id", breaks.text)];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return h("span.muted", { title: error.message }, t("Not checked", "Sin verificar"));
  }
}

async function list(before) {
  const mine = (latest = {});
  const open = { open: true, ended: false }[place.get("status")];
  const query = {
    limit: PAGE,
    before,
    open,
    rulebook: place.get("rulebook"),
    origin: place.get("origin"),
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
  const chains = sessions.map(() => h("span", h("span.muted", t("Checking…", "Verificando…"))));
  const pages = [
    before && button(t("Newest", "Las más nuevas"), () => list()),
    next && button(t("Older", "Anteriores"), () => list(next)),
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
  for (const [n, session] of sessions.entries()) {
    if (latest === mine) put(chains[n], await chainOf(session));
  }
}

async function filters() {
  const { rulebooks } = await api("rulebooks");
  const narrow = (name, value) => (place.set({ [name]: value }), list());
  const choice = (label, name, choices) =>
    field(
      label,
      select([ANY, ...choices], place.get(name) ?? "", { onchange: ({ target }) => narrow(name, target.value) }),
    );
  const oninput = ({ target }) => narrow("id", (target.value = target.value.toLowerCase().replace(/[^0-9a-f]/g, "")));
  return h(
    "div.fields",
    choice(
      t("Rulebook", "Reglamento"),
      "rulebook",
      rulebooks.map(({ name }) => [name, bookText(name)]),
    ),
    choice(t("Kind", "Tipo"), "origin", Object.entries(ORIGINS)),
    choice(t("State", "Estado"), "status", [
      ["open", t("Not ended", "Sin terminar")],
      ["ended", t("Ended", "Terminada")],
    ]),
    field(
      t("Id starts with", "El id empieza con"),
      h("input", { type: "search", maxlength: 16, value: place.get("id"), oninput }),
    ),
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

await signedIn(TITLE, "./", async (main, me) => {
  if (me.session) return location.replace(`console#${new URLSearchParams({ session: me.session })}`);
  const open =
    ["manager", "dealer"].includes(me.role) &&
    h("a.button.primary", { href: "console" }, t("Open a table", "Abrir una mesa"));
  put(main, h("div.strip", h("h1", TITLE), h("div.choices", open)), await inPlay(), await filters(), results);
  return list();
});
