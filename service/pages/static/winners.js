// Where cards were not seen, the dealer says who won each pot. The amounts come from Python.

import { Refusal } from "./api.js";
import { h, put } from "./dom.js";
import { form } from "./forms.js";
import { nameAt } from "./seated.js";
import { t } from "./words.js";

/** @typedef {import("./seated.js").View} View */
/**
 * `shares[n - 1]` is what n winners get, in the order of `seats`.
 * @typedef {{name: string, amount: string, rake: string | null, net: string, seats: number[], settled: boolean,
 *   shares: string[][]}} Pot
 */

/** @param {View} view @param {Pot} pot */
function potToAward(view, pot) {
  const rows = pot.seats.map((seat) => ({
    seat,
    /** @type {HTMLInputElement} */
    box: h("input", { type: "checkbox", checked: pot.settled, disabled: pot.settled, onchange: () => showShares() }),
    share: h("b.share"),
  }));
  const ticked = () => rows.filter((row) => row.box.checked);
  function showShares() {
    const winners = ticked();
    for (const row of rows) put(row.share, pot.shares[winners.length - 1]?.[winners.indexOf(row)]);
  }
  showShares();
  const raked = t(`${pot.amount} less ${pot.rake} of rake`, `${pot.amount} menos ${pot.rake} de comisión`);
  const element = h(
    "fieldset.winners",
    h("legend", h("b", `${pot.name}: ${pot.net}`), pot.rake && h("small", ` (${raked})`)),
    rows.map((row) => h("label.tick", row.box, h("bdi", nameAt(view, row.seat)), row.share)),
  );
  const winners = () => {
    if (ticked().length) return ticked().map((row) => row.seat);
    throw new Refusal(422, { detail: t(`${pot.name}: tick who won it.`, `${pot.name}: marcá quién lo ganó.`) });
  };
  return { element, winners };
}

/** @param {View} view @param {import("./orders.js").Orders} orders */
export function askWinners(view, orders) {
  const pots = view.due.pots.map((pot) => potToAward(view, pot));
  const ask = t(
    "Some cards were not seen. Tick who won each pot, or all who tied.",
    "Hay cartas que no se vieron. Marcá quién ganó cada pozo, o a todos los que empataron.",
  );
  const asking = form(
    t("Pay the pot", "Pagar el pozo"),
    () => orders.send({ do: "pay", winners: pots.map((pot) => pot.winners()) }),
    h("p", ask),
    pots.map((pot) => pot.element),
  );
  asking.addEventListener("change", () => put(asking.querySelector(".trouble")));
  return asking;
}
