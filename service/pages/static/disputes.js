// Disputes over a session's hands: flagging one, reading them, and resolving one.

import { numberField } from "./amounts.js";
import { api, myName, sessionPath } from "./api.js";
import { recordButtons, sendOnce } from "./dispute-record.js";
import { button, field, grid, h, select } from "./dom.js";
import { formDialog } from "./forms.js";
import { drawRemedy } from "./remedy.js";
import { dialog, problem } from "./shell.js";
import { seatText, t } from "./words.js";

export const DISPUTES = t("Disputes", "Disputas");
export const FLAG = t("Flag a dispute", "Abrir disputa");

const OUTCOMES = [
  ["uphold", t("Uphold the hand", "Confirmar la mano")],
  ["correct", t("Correct the payout", "Corregir el pago")],
  ["void", t("Void the hand and return the bets", "Anular la mano y devolver las apuestas")],
];

const NOTHING_TO_CORRECT = t(
  "There is no payout to correct. If the floor put it right at the table and play went on, uphold the hand and say what was done in the reason.",
  "No hay pago que corregir. Si la sala lo solucionó en la mesa y se siguió jugando, confirmá la mano y contá en el motivo qué se hizo.",
);

const reason = (label, cited, more) =>
  field(label, h("textarea", { name: "why", required: true, rows: cited ? 10 : 4, ...more }, cited));

const signature = (more) => field(t("Your name", "Tu nombre"), h("input", { name: "by", value: myName, ...more }));

/** `opened(id)` hears of the new dispute. A seat signs with its player's name. The reason starts as `cited`. */
export function flagDispute(session, role, hand, opened, cited) {
  const once = sendOnce();
  const send = async (values) => {
    const json = { hand: values.hand, why: values.why, by: values.by?.trim() || undefined };
    opened((await once(sessionPath(session, "/disputes"), json)).id);
  };
  formDialog(t("Flag a dispute", "Abrir una disputa"), t("Open the dispute", "Abrir la disputa"), send, [
    numberField(t("Hand", "Mano"), "hand", hand ?? null, { required: true }),
    reason(t("What is disputed", "Qué se disputa"), cited, { autofocus: true }),
    role !== "seat" && signature(),
  ]);
}

function resolve(session, { number, title, players, steps, stake, remedies }, scale, resolved, cited) {
  const once = sendOnce();
  const hint = t(
    "Leave these empty to pay what the audit finds due. Where the record itself is wrong, give all that each winner should have taken from the pot.",
    "Dejalos vacíos para pagar lo que corresponde según la auditoría. Si el que está mal es el registro, indicá todo lo que cada ganador debía llevarse del pozo.",
  );
  const amounts = players.map(({ seat, name }) =>
    numberField([h("bdi", name), ` · ${seatText(seat)}`], `seat${seat}`, null, { scale }),
  );
  const payout = h("fieldset.stack", { hidden: true, disabled: true }, h("small", hint), h("div.fields", amounts));
  const onchange = ({ target }) => (payout.hidden = payout.disabled = target.value !== "correct");
  const send = async (values) => {
    const paid = players.filter(({ seat }) => Number.isInteger(values[`seat${seat}`]));
    const json = {
      outcome: values.outcome,
      why: values.why,
      by: values.by,
      payout: paid.length
        ? Object.fromEntries(paid.map(({ seat }) => [seat, values[`seat${seat}`]]))
        : null,
    };
    await once(sessionPath(session, `/disputes/${number}/resolution`), json);
    resolved();
  };
  const unpaid = stake?.paid === false;
  const possible = OUTCOMES.filter(([outcome]) => !unpaid || outcome !== "correct");
  // A ruling is final, so a hand with a finding is never upheld by a choice that nobody made.
  const outcomes = remedies.length ? [["", t("Choose one", "Elegí una")], ...possible] : possible;
  formDialog(title, t("Record the ruling", "Registrar la resolución"), send, [
    steps.map((step) => h("p.muted", step)),
    remedies.map(drawRemedy),
    stake && h("p", h("b", stake.said.join(" "))),
    stake?.rows.length > 0 && grid(t("Paid and due", "Lo cobrado y lo que corresponde"), stake.headings, stake.rows),
    unpaid && remedies.length > 0 && h("p", NOTHING_TO_CORRECT),
    field(t("Ruling", "Resolución"), select(outcomes, outcomes[0][0], { name: "outcome", required: true, onchange })),
    payout,
    reason(t("Why", "Motivo"), cited),
    signature({ required: true }),
  ]).classList.add("sheet");
}

/** `changed()` is called once a dispute has been opened or resolved. With `only`, a number, just that one is shown. */
export async function showDisputes(session, role, hand, changed, only, cited) {
  const { disputes, headings, ledger, scale } = await api(sessionPath(session, "/dispute-sheet"));
  const mayResolve = ["manager", "auditor"].includes(role);
  const entry = (dispute) =>
    h(
      "section.notice.dispute.stack",
      h("b", dispute.title),
      dispute.remedies.map(drawRemedy),
      dispute.steps.map((step) => h("p", step)),
      dispute.changes.length > 0 && grid(dispute.title, headings, dispute.changes),
      dispute.settlement && h("p", dispute.settlement),
      h(
        "div.row",
        dispute.open &&
          mayResolve &&
          button(t("Resolve", "Resolver"), () => resolve(session, dispute, scale, () => changed(only), dispute.hand === hand && cited), { class: "primary" }),
        recordButtons(session, dispute),
      ),
    );
  const linked = disputes.find(({ number }) => `${number}` === only);
  const accounts = t("The ledger, corrected", "Las cuentas, corregidas");
  dialog(
    DISPUTES,
    cited &&
      h(
        "p.notice",
        t(
          "The figures go into the reason, whether you flag a dispute or resolve one on this hand.",
          "Las cifras van en el motivo, tanto si abrís una disputa como si resolvés una de esta mano.",
        ),
      ),
    (linked ? [linked] : disputes).map(entry),
    only && !linked && problem(t(`There is no dispute ${only} here.`, `Acá no hay ninguna disputa ${only}.`)),
    !disputes.length && h("p.muted", t("No hand of this session is disputed.", "Esta sesión no tiene disputas.")),
    ledger && [h("h3", accounts), grid(accounts, ledger.headings, ledger.rows), h("p.muted", ledger.signs)],
    h(
      "p",
      button(FLAG, () => flagDispute(session, role, hand, (id) => changed(only && id.split("-").pop()), cited)),
    ),
  ).classList.add("sheet");
}
