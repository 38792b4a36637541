// A person's access, as the pages show and end it. `api.js` holds the token, and lends these its `request`.

import { button, h, put } from "./dom.js";
import { linkToCopy } from "./links.js";
import { dialog, problem } from "./shell.js";
import { t } from "./words.js";

/**
 * @typedef {object} Access
 * @property {string} id
 * @property {"manager" | "dealer" | "auditor" | "seat" | "spectator"} role
 * @property {string | null} label
 * @property {string | null} session
 * @property {string | null} issued_by
 * @property {string} issued_at
 * @property {string | null} revoked_at
 * @property {boolean | null} link_opened
 */
/** @typedef {(path: string, options?: object) => Promise<Response>} Requester */

const PAGE = 1000;

export const SIGN_OUT = t("Sign out", "Salir");
export const LINK_SPENT = t(
  "This link has already been opened, or was withdrawn. A link works only once. If it was not you who opened it, say so when you ask for a new one.",
  "Este enlace ya se abrió, o fue retirado. Un enlace sirve una sola vez. Si no lo abriste vos, avisalo cuando pidas uno nuevo.",
);
export const LINK_CUT = t(
  "That is not a whole link. Copy it again, from its start to its end.",
  "Eso no es un enlace completo. Copialo de nuevo, desde el principio hasta el final.",
);
export const ACCESS_ENDED = t(
  "Your access has ended: it was withdrawn or replaced, or you signed out. Ask for a new link.",
  "Tu acceso terminó: fue retirado o reemplazado, o saliste. Pedí un enlace nuevo.",
);

/** Everyone but the players and spectators of single tables, newest first. @param {Requester} request */
export async function staffList(request) {
  /** @type {Access[]} */
  const all = [];
  for (let skip = 0; all.length === skip; skip += PAGE) {
    const page = await request("tokens", { query: { staff: true, skip, limit: PAGE } });
    all.push(...(await page.json()).tokens);
  }
  return all;
}

/**
 * Ends the token at the service, so that no tab or copy of it works. `gone()` is called once it has.
 * @param {Access} me
 * @param {Requester} request
 * @param {() => void} gone
 */
export async function signOut(me, request, gone) {
  /** @param {unknown} error */
  const failed = (error) => {
    const { status, message } = /** @type {{status?: number, message: string}} */ (error);
    if (status === 401) return gone();
    dialog(t("You are still signed in", "Seguís con el acceso abierto"), problem(message));
  };
  const leave = () => request(`tokens/${me.id}`, { method: "DELETE" }).then(gone, failed);
  const question = t(
    "This ends your access in every tab, and you will need a new link to come back. Sign out?",
    "Tu acceso se cierra en todas las pestañas, y vas a necesitar otro enlace para volver. ¿Salir?",
  );
  try {
    if (me.role === "manager" && !(await staffList(request)).some((other) => canLetBackIn(other, me))) {
      offerAWayBack(me, request, leave, failed);
    } else if (confirm(question)) await leave();
  } catch (error) {
    failed(error);
  }
}

/** A link that nobody has opened may never have been sent. @param {Access} other @param {Access} me */
const canLetBackIn = (other, me) =>
  other.role === "manager" && other.id !== me.id && !other.revoked_at && other.link_opened === true;

/** @param {Access} me @param {Requester} request @param {() => void} leave @param {(error: unknown) => void} failed */
function offerAWayBack(me, request, leave, failed) {
  const why = t(
    "No other manager is known to have signed in, and only a manager can give you access again. Before you sign out, keep a link to come back with.",
    "No consta que otro encargado haya entrado, y solo un encargado puede volver a darte acceso. Antes de salir, guardá un enlace para volver.",
  );
  const keep = t(
    "Keep it where only you can find it. It opens once, as a manager.",
    "Guardalo donde solo vos lo encuentres. Se abre una sola vez, con acceso de encargado.",
  );
  const step = h("div.stack");
  const makeLink = async () => {
    make.disabled = true;
    const made = await request("tokens", { json: { role: "manager", label: me.label ?? undefined } });
    const kept = button(t("I have kept it: sign out", "Ya lo guardé: salir"), leave);
    put(step, h("p", keep), linkToCopy((await made.json()).link, kept));
    step.querySelector("button").focus();
  };
  /** @param {unknown} error */
  const giveUp = (error) => {
    box.close();
    failed(error);
  };
  const make = button(t("Make my link", "Crear mi enlace"), () => makeLink().catch(giveUp), { class: "primary" });
  const box = dialog(t("Before you sign out", "Antes de salir"), h("p", why), put(step, h("div", make)));
}
