// What any page says of one session: its heading, the state of its chain, and its closing account.

import { api, Refusal, sessionPath } from "./api.js";
import { button, h, icon, put } from "./dom.js";
import { drawFacts, drawSheet, drawWarnings, fileButtons, latestIn } from "./sheets.js";
import { dialog } from "./shell.js";
import { t } from "./words.js";

const ACCOUNT = t("Account", "Liquidación");

export const checking = () => h("span", h("span.muted", t("Checking…", "Verificando…")));

/** @param {string} session */
export async function chainOf(session) {
  try {
    const { ok, breaks } = await api(sessionPath(session, "/verify"));
    return ok
      ? h("span.tag", icon("right"), t(" Whole", " Íntegra"))
      : [h("span.tag.violation", icon("wrong"), t(" Broken", " Rota")), h("small.id", breaks.text)];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return h("span.muted", { title: error.message }, t("Not checked", "Sin verificar"));
  }
}

/**
 * @param {string[][]} facts
 * @param {string} [session] Given only to those who may check its chain.
 */
export function sessionHeading(facts, session) {
  const heading = drawFacts(facts);
  if (session) {
    const chain = checking();
    heading.append(h("div", h("dt", t("Chain", "Cadena")), h("dd", chain)));
    chainOf(session).then((state) => put(chain, state));
  }
  return heading;
}

/** @param {string} session */
export function drawAccount(session) {
  const account = h("div.stack.account", h("p.muted", t("Adding up…", "Sumando…")));
  latestIn(account, async () => {
    /** @type {import("./sheets.js").Paper} */
    const paper = await api(sessionPath(session, "/account/paper"));
    const name = `${t("account", "liquidacion")}-${session}`;
    const [players, house] = paper.sheets;
    return [
      h(
        "div.strip",
        h("h2", paper.title),
        h("div.choices", fileButtons(paper.title, sessionPath(session, "/account"), name)),
      ),
      drawWarnings(paper.warnings),
      h("div.sides", h("div", drawSheet(players)), h("div", h("h3", house.title), drawSheet(house))),
    ];
  })();
  return account;
}

/** @param {string} session */
export const accountButton = (session) =>
  button(ACCOUNT, () => dialog(ACCOUNT, drawAccount(session)).classList.add("sheet", "untitled"));
