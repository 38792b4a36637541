// Orders for a stored table. A dealer may tap a run of folds, checks and calls faster than the network answers.

import { absorbDoubleTap, tapTime } from "./double-tap.js";
import { Orders } from "./orders.js";
import { MOVES } from "./seated.js";
import { tell } from "./shell.js";
import { numberText, t } from "./words.js";

/** @typedef {import("./orders.js").Order} Order */
/** @typedef {import("./seated.js").View & {origin: string, moves: {seat: number, barred: object} | null}} View */

const RUN = 1000; // Milliseconds. After a longer wait, the same tap more likely repeats the move than makes the next.
const STALE = 5000; // A tap that has waited this long is dropped.
const IN_A_RUN = ["fold", "check", "call"];

// These name the version on show, so that a late tap cannot land on the next player.
const OF_THE_MOMENT = {
  act: "",
  deal: t("Hole cards", "Reparto"),
  board: t("Cards on the board", "Cartas en la mesa"),
  show: t("Shows", "Muestra"),
  muck: t("Mucks", "Descarta"),
  pay: t("Pay the pot", "Pagar el pozo"),
  retract: t("Take back", "Deshacer"),
  start_hand: t("Start the hand", "Empezar la mano"),
  call_floor: t("Call the floor", "Llamar al jefe de sala"),
  apply_remedy: t("Apply the ruling", "Aplicar la decisión"),
};
/** @type {Record<string, string>} */
const NAMES = {
  ...OF_THE_MOMENT,
  seat: t("Seat", "Sentar"),
  buy: t("Buy", "Comprar"),
  take_break: t("Break", "Pausa"),
  come_back: t("Back", "Vuelve"),
  leave: t("Leave", "Se va"),
  change_dealer: t("Change of dealer", "Cambio de tallador"),
  end: t("End", "Terminar"),
};

/** @param {Order} order @param {View} view */
function wordsFor(order, { scene, terms }) {
  const who = order.player ?? scene[`seat${Number(order.seat)}`]?.name;
  const chips = Number(order.to ?? order.chips);
  const what = order.do === "act" ? MOVES[`${order.move}`] : NAMES[order.do];
  return [who && `${who}:`, what, chips && numberText(chips / 10 ** terms.scale, terms.scale)]
    .filter(Boolean)
    .join(" ");
}

/** @param {number} count */
const notCounted = (count) =>
  tell(
    count > 1
      ? t(
          `The last ${count} taps did not count. Check the table.`,
          `Los últimos ${count} toques no contaron. Mirá la mesa.`,
        )
      : t("That last tap did not count. Check the table.", "El último toque no contó. Mirá la mesa."),
  );

export class TableOrders extends Orders {
  /** @type {{move: string, at: number}[]} Tapped for the players after the one on show. */
  ahead = [];
  tappedAt = 0;
  /** The version that the latest order leads to, or 0 if it is refused. */
  ledTo = Promise.resolve(0);

  /**
   * @param {{view: View, send: (order: Order) => Promise<{version: number}>}} line
   * @param {import("./line-status.js").LineStatus} status
   * @param {HTMLElement} trouble
   */
  constructor(line, status, trouble) {
    super((order) => {
      const { view } = line;
      const timely = order.do in OF_THE_MOMENT ? { expected_version: view.version, ...order } : order;
      absorbDoubleTap();
      const answer = status.watch(wordsFor(order, view), line.send(timely));
      this.ledTo = answer.then(
        ({ version }) => version,
        () => 0,
      );
      return answer;
    }, trouble);
    this.line = line;
  }

  /** @param {Order} order */
  async attempt(order) {
    const at = tapTime();
    const inRhythm = at - this.tappedAt < RUN;
    if (!this.pending && !this.ahead.length) {
      this.tappedAt = at;
      await super.attempt(order);
      return this.playAhead();
    }
    absorbDoubleTap();
    const forTheNext = this.line.view.origin === "recorded" && (this.pending?.do ?? "act") === "act";
    if (!inRhythm || !forTheNext || !IN_A_RUN.includes(`${order.move}`)) return notCounted(1);
    this.tappedAt = at;
    this.ahead.push({ move: `${order.move}`, at });
  }

  /** Each goes to whoever is to act by then, if nothing else has happened at the table and it is theirs to make. */
  async playAhead() {
    while (this.ahead.length && !this.pending) {
      const latest = this.ledTo;
      const ledTo = await latest;
      if (latest !== this.ledTo || !this.ahead.length) return; // Another call has played on meanwhile.
      const { version, moves } = this.line.view;
      const [{ move, at }] = this.ahead;
      if (version !== ledTo || !moves || move in moves.barred || performance.now() - at > STALE)
        return notCounted(this.ahead.splice(0).length);
      this.ahead.shift();
      await super.attempt({ do: "act", seat: moves.seat, move });
    }
  }
}
