// Stores the hand on the desk, and opens a dispute on it.

import { myName, sessionPath } from "./api.js";
import { openedNotice, sendOnce } from "./dispute-record.js";
import { field, h, select } from "./dom.js";
import { formDialog } from "./forms.js";
import { bookText, t } from "./words.js";

export const STORE = t("Store and open a dispute", "Guardar y abrir disputa");
const NO_DATE = t(
  'The hand has no date, so no period\'s inspection will count it. To give it one, close this and add a line such as "date 24/12/2026".',
  'La mano no tiene fecha, así que no entrará en la inspección de ningún período. Para dársela, cerrá esto y agregá una línea como "fecha 24/12/2026".',
);

/**
 * @param {string[]} books Those that the hand was ruled under. It is stored under one.
 * @param {{caveats: string, undated: boolean}} reading A stored hand lacks the caveats, so the dispute's reason has them.
 * @param {(rulebook?: string) => Promise<{session: string, hand: number}>} store Storing twice adds nothing.
 * @param {(notice: HTMLElement) => void} opened
 * @param {string} [cited] What the reason starts as.
 */
export function storeAndDispute(books, { caveats, undated }, store, opened, cited) {
  const once = sendOnce();
  /** @param {{rulebook?: string, why: string, by: string}} values */
  const send = async ({ rulebook, why, by }) => {
    const { session, hand } = await store(rulebook);
    const json = { hand, why: `${why} ${caveats}`.trim(), by: by.trim() || undefined };
    opened(openedNotice((await once(sessionPath(session, "/disputes"), json)).id, hand));
  };
  const choices = [["", t("Choose one", "Elegí uno")], ...books.map((name) => [name, bookText(name)])];
  const stays = t(
    "The hand is stored for good, with the record's other hands of the same session.",
    "La mano queda guardada para siempre, con las demás manos de la misma sesión que haya en el registro.",
  );
  const why = h("textarea", { name: "why", required: true, rows: cited ? 10 : 4 }, cited);
  formDialog(STORE, t("Open the dispute", "Abrir la disputa"), send, [
    h("p", stays),
    undated && h("p.notice", NO_DATE),
    books.length > 1 &&
      field(t("It was played under", "Se jugó según"), select(choices, "", { name: "rulebook", required: true })),
    field(t("What is disputed", "Qué se disputa"), why, caveats),
    field(t("Your name", "Tu nombre"), h("input", { name: "by", value: myName })),
  ]);
}
