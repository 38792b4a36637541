// One dispute: sending it so that it counts once, its link, and its printed record.

import { api, request, sessionPath } from "./api.js";
import { button, h } from "./dom.js";
import { showReport } from "./paper.js";
import { copyLink, tell } from "./shell.js";
import { t } from "./words.js";

/** For one form. However often the form is sent, as after a lost answer, it counts once. */
export function sendOnce() {
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  return (/** @type {string} */ path, /** @type {object} */ json) => api(path, { json, headers });
}

/** @param {string} session @param {number} hand @param {number | string} dispute Its number. */
export const disputeLink = (session, hand, dispute) =>
  new URL(`replay#${new URLSearchParams({ session, hand: `${hand}`, dispute: `${dispute}` })}`, location.href).href;

/** @param {string} session @param {{hand: number, number: number}} dispute */
export function recordButtons(session, { hand, number }) {
  const print = async () => showReport(await (await request(sessionPath(session, `/dispute-sheet/${number}`))).text());
  return [
    button(t("Record to print", "Acta para imprimir"), () => print().catch((error) => tell(error.message))),
    button(t("Copy its link", "Copiar su enlace"), () => copyLink(disputeLink(session, hand, number))),
  ];
}

/** @param {string} id A session's id, a dash and a number. @param {number} hand */
export function openedNotice(id, hand) {
  const [session = "", number = ""] = id.split("-");
  const see = h(
    "a.button",
    { href: disputeLink(session, hand, number) },
    t("See and resolve it", "Verla y resolverla"),
  );
  return h(
    "div.notice.dispute.stack",
    h("b", t(`The hand is stored, and dispute ${id} is open.`, `Se guardó la mano y quedó abierta la disputa ${id}.`)),
    h("div.row", see, recordButtons(session, { hand, number: Number(number) })),
  );
}
