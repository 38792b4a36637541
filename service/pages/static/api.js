// Talks to the service, with the token that a sign-in link gave this tab.

import { ACCESS_ENDED, LINK_CUT, LINK_SPENT, SIGN_OUT, signOut } from "./access.js";
import { button, field, h, kept, panel, place, put } from "./dom.js";
import { problem, readersOf, shell } from "./shell.js";
import { lang, listed, t } from "./words.js";

// One browser may hold several seats in tabs, so each tab has its own token, and the browser remembers the rest.
const tabToken = kept("token", "sessionStorage");
const staffToken = kept("token");
const tableToken = (session) => kept(`token.${session}`);
const lastTable = kept("table"); // Where a seat's or a spectator's browser goes back to, if the address names none.
const tableWanted = place.get("session") ?? lastTable.get();
let token = tabToken.get() ?? staffToken.get() ?? tableToken(tableWanted).get();
let otherTabs; // Told when a token ends or gets a new secret.
let linkTrouble; // Why the link in the address did not sign anyone in.

/** The name that the caller's access was given, for a form to sign with. */
export let myName = "";

export const ROLES = {
  manager: t("Manager", "Encargado"),
  dealer: t("Dealer", "Tallador"),
  auditor: "Auditor",
  seat: t("Player", "Jugador"),
  spectator: t("Spectator", "Espectador"),
};

export const UNREACHED = t("The service cannot be reached.", "No hay conexión con el servicio.");

const STALE = t(
  "That was not recorded: the table had already moved on.",
  "Eso no quedó registrado: la mesa ya había avanzado.",
);

export class Refusal extends Error {
  constructor(status, body) {
    const plain = body.code === "stale" ? STALE : body.plain;
    const said = plain ?? body.detail ?? t(`The service answered ${status}.`, `El servicio respondió ${status}.`);
    super(body.source ? `${said} [${body.source}]` : said);
    this.status = status;
    this.code = body.code;
    this.field = body.field;
  }
}

const unreached = () => {
  throw new Refusal(0, { detail: UNREACHED });
};

export async function request(path, { query = {}, json, headers = {}, ...rest } = {}) {
  const given = Object.entries({ ...query, lang }).filter(([, value]) => (value ?? "") !== "");
  const content = json && { body: JSON.stringify(json), method: "POST" };
  const sent = { Authorization: `Bearer ${token}`, ...(json && { "Content-Type": "application/json" }), ...headers };
  const response = await fetch(`api/${path}?${new URLSearchParams(given)}`, {
    ...content,
    ...rest,
    headers: sent,
  }).catch(unreached);
  if (!response.ok) throw new Refusal(response.status, await response.json().catch(() => ({})));
  return response;
}

export const api = async (path, options) => (await request(path, options)).json().catch(unreached);

export const sessionPath = (session, rest = "") => `sessions/${encodeURIComponent(session)}${rest}`;

async function whoAmI() {
  const invitation = place.get("token");
  const signed = invitation && (await signIn(invitation));
  if (invitation) place.set({ token: null }); // Not sooner: after a cut network, a reload tries the link again.
  if (signed) {
    token = signed.token;
    tabToken.set(token);
    (signed.me.session ? tableToken(signed.me.session) : staffToken).set(token);
    if (signed.me.session) lastTable.set(signed.me.session);
    otherTabs.postMessage({ id: signed.me.id, token });
    return signed.me;
  }
  if (!token) return null;
  return api("me").catch((error) => {
    if (error.status !== 401) throw error;
    forget(tableWanted);
    throw new Refusal(401, { detail: ACCESS_ENDED });
  });
}

async function signIn(invitation) {
  if (!/^[0-9a-f]{64}$/i.test(invitation)) linkTrouble = LINK_CUT;
  else
    return api("sign-in", { method: "POST", headers: { Authorization: `Bearer ${invitation}` } }).catch((error) => {
      if (error.status !== 401) throw error;
      linkTrouble = LINK_SPENT;
    });
}

function forget(session) {
  for (const shelf of [tabToken, staffToken, tableToken(session)]) if (shelf.get() === token) shelf.set(null);
}

/** With an empty token the tab is signed out, and does not take up that of someone else in this browser. */
function restartWith(me, next) {
  forget(me.session);
  tabToken.set(next);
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
    "Open the link that your manager or dealer gave you, or paste it here.",
    "Abrí el enlace que te dio el encargado o el tallador, o pegalo acá.",
  );
  const lockedOut = h(
    "details",
    h("summary", t("If no manager can get in", "Si ningún encargado puede entrar")),
    t(
      "On the computer that runs Tallador, “tallador token” makes a new manager's link.",
      "En la computadora donde corre Tallador, «tallador token» crea un enlace nuevo de encargado.",
    ),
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
      (linkTrouble || error) && problem(linkTrouble ?? error.message),
      panel(t("You need a link", "Necesitás un enlace"), h("p", where), form, lockedOut),
      practice,
    ),
  );
}

function whyBarred(page, me) {
  const readers = readersOf(page);
  if (!readers) return null;
  const roles = listed(readers.map((role) => ROLES[role].toLowerCase()));
  if (!readers.includes(me.role))
    return t(`This page is for these roles: ${roles}.`, `Esta página es para estos roles: ${roles}.`);
  const wholeRoom = t(
    "This page is for access to the whole room, and yours is for one table.",
    "Esta página es para accesos a toda la sala, y el tuyo es de una sola mesa.",
  );
  return me.session && page !== "desk" ? wholeRoom : null;
}

/** Starts a page that needs a token: `draw(main, me)` runs once the caller is known. */
export async function signedIn(title, current, draw) {
  addEventListener("hashchange", () => place.get("token") && location.reload());
  otherTabs = new BroadcastChannel("tallador.token");
  let me, failure;
  try {
    me = await whoAmI();
  } catch (error) {
    failure = error;
  }
  if (!me) return askForALink(shell(title, current), failure);
  myName = me.label ?? "";
  otherTabs.onmessage = ({ data }) => data.id === me.id && restartWith(me, data.token);
  const gone = () => {
    otherTabs.postMessage({ id: me.id, token: "" });
    restartWith(me, "");
  };
  const who = h("span.role", me.label && h("span.wide-only", h("bdi", me.label), " · "), ROLES[me.role]);
  const main = shell(title, current, me.role, [who, button(SIGN_OUT, () => signOut(me, request, gone))]);
  if (linkTrouble) {
    const as = [me.label ?? me.player, ROLES[me.role]].filter(Boolean).join(", ");
    const still = t(`You are still signed in as before (${as}).`, `Seguís con el acceso que ya tenías (${as}).`);
    main.before(h("p.notice", { role: "status" }, `${linkTrouble} ${still}`));
  }
  const barred = whyBarred(location.pathname.split("/").pop(), me);
  if (barred) return put(main, h("h1", title), problem(barred));
  try {
    await draw(main, me);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    put(main, h("h1", title), problem(error.message));
  }
}
