// Talks to the service, with the token that a sign-in link gave this tab.

import { button, field, h, kept, panel, place, put } from "./dom.js";
import { problem, shell } from "./shell.js";
import { lang, t } from "./words.js";

// One browser may hold several seats in tabs, so each tab has its own token, and the browser remembers the rest.
const tabToken = kept("token", "sessionStorage");
const staffToken = kept("token");
const tableToken = (session) => kept(`token.${session}`);
let token = tabToken.get() ?? staffToken.get() ?? tableToken(place.get("session")).get();

export const ROLES = {
  manager: t("Manager", "Encargado"),
  dealer: t("Dealer", "Tallador"),
  auditor: "Auditor",
  seat: t("Player", "Jugador"),
  spectator: t("Spectator", "Espectador"),
};

export class Refusal extends Error {
  constructor(status, body) {
    const said = body.detail ?? t(`The service answered ${status}.`, `El servicio respondió ${status}.`);
    super(body.source ? `${said} [${body.source}]` : said);
    this.status = status;
  }
}

export async function request(path, { query = {}, json, headers = {}, ...rest } = {}) {
  const given = Object.entries({ ...query, lang }).filter(([, value]) => (value ?? "") !== "");
  const content = json && { body: JSON.stringify(json), method: "POST" };
  const sent = { Authorization: `Bearer ${token}`, ...(json && { "Content-Type": "application/json" }), ...headers };
  const response = await fetch(`api/${path}?${new URLSearchParams(given)}`, {
    ...content,
    ...rest,
    headers: sent,
  }).catch(() => {
    throw new Refusal(0, { detail: t("The service cannot be reached.", "No hay conexión con el servicio.") });
  });
  if (!response.ok) throw new Refusal(response.status, await response.json().catch(() => ({})));
  return response;
}

export const api = async (path, options) => (await request(path, options)).json();

export const sessionPath = (session, rest = "") => `sessions/${encodeURIComponent(session)}${rest}`;

async function whoAmI() {
  const invitation = place.get("token");
  if (!invitation) return token && api("me");
  place.set({ token: null });
  const signed = await api("sign-in", { method: "POST", headers: { Authorization: `Bearer ${invitation}` } }).catch(
    (error) => {
      if (!token) throw error; // Opening one's own link a second time is no reason to be signed out.
    },
  );
  if (!signed) return api("me");
  token = signed.token;
  tabToken.set(token);
  (signed.me.session ? tableToken(signed.me.session) : staffToken).set(token);
  return signed.me;
}

function signOut(me) {
  tabToken.set(null);
  (me.session ? tableToken(me.session) : staffToken).set(null);
  location.reload();
}

function askForALink(main, error) {
  const input = h("input", { required: true, autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    place.set({
      token: input.value
        .trim()
        .split("token=")
        .pop()
        .replace(/[^!-~]/g, ""),
    });
    location.reload();
  };
  const where = t(
    "Open the link that your manager or dealer gave you, or paste it here. The first manager's link is printed by “tallador serve”, and “tallador token” makes another.",
    "Abrí el enlace que te dio el encargado o el tallador, o pegalo acá. El primer enlace de encargado lo muestra «tallador serve», y «tallador token» crea otro.",
  );
  const form = h(
    "form.stack",
    { onsubmit },
    field(t("Sign-in link", "Enlace de acceso"), input),
    h("button.primary", t("Sign in", "Entrar")),
  );
  const practice = h("a", { href: "practice" }, t("Practice needs no sign-in.", "La práctica no necesita acceso."));
  put(
    main,
    h(
      "div.narrow.stack",
      h("h1", t("Sign in", "Acceso")),
      error && problem(error.message),
      panel(t("You need a link", "Necesitás un enlace"), h("p", where), form),
      practice,
    ),
  );
}

/** Starts a page that needs a token: `draw(main, me)` runs once the caller is known. */
export async function signedIn(title, current, draw) {
  addEventListener("hashchange", () => place.get("token") && location.reload());
  let me, failure;
  try {
    me = await whoAmI();
  } catch (error) {
    failure = error;
  }
  if (!me) return askForALink(shell(title, current), failure);
  const leave = () =>
    confirm(
      t("You will need a new link to come back. Sign out?", "Vas a necesitar otro enlace para volver. ¿Salir?"),
    ) && signOut(me);
  const main = shell(title, current, me.role, [h("span.role", ROLES[me.role]), button(t("Sign out", "Salir"), leave)]);
  try {
    await draw(main, me);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    put(main, h("h1", title), problem(error.message));
  }
}
