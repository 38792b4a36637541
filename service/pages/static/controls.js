// What the caller can do now. The moves, their amounts and the reasons against them all come from Python.

import { NumberInput } from "./amounts.js";
import { UNKNOWN } from "./cards.js";
import { button, field, h, put, select } from "./dom.js";
import { appliedRulings, ruling } from "./floor-ruling.js";
import { form, formDialog } from "./forms.js";
import { lineText, reason, ways, whoseTurn } from "./panels.js";
import { cardsIn, picker } from "./picker.js";
import { cardsOut, MOVES, nameAt, seatsOf } from "./seated.js";
import { stepButtons } from "./stepper.js";
import { askWinners } from "./winners.js";
import { capital, t } from "./words.js";

const SIZES = { least: t("Least", "Mínimo"), half_pot: t("½ pot", "½ pozo"), pot: t("Pot", "Pozo"), most: "All-in" };

const told = (lines) =>
  h(
    "ul.payout",
    lines.map((line) => h("li", lineText(line))),
  );

function moves(view, desk) {
  const { seat, stay, lift, to_call, sizes, step, barred } = view.moves;
  const { scale } = view.terms;
  const act = (move, to) => desk.attempt({ do: "act", seat, move, to });
  const offer = (move, label, key) =>
    !barred[move] && button(label, () => act(move), { "data-key": key, "aria-keyshortcuts": key });
  const others = Object.keys(barred).filter((move) => move !== lift);
  return [
    h(
      "div.moves",
      offer("fold", MOVES.fold, "f"),
      offer(stay, stay === "call" ? `${MOVES.call} ${to_call}` : MOVES.check, "c"),
    ),
    barred[lift] ? h("div.notice", reason(barred[lift])) : wager(lift, sizes, step, scale, desk, (to) => act(lift, to)),
    others.map((move) =>
      h(
        "details",
        h("summary", t(`Why not ${move}?`, `¿Por qué no ${MOVES[move].toLowerCase()}?`)),
        reason(barred[move]),
      ),
    ),
  ];
}

function wager(move, sizes, step, scale, desk, send) {
  const label = move === "bet" ? MOVES.bet : t("Raise to", "Subir a");
  const submit = h("button.primary");
  const total = new NumberInput("to", null, {
    scale,
    required: true,
    "aria-label": t("Total for the round", "Total de la ronda"),
    "data-key": "r",
    "aria-keyshortcuts": "r",
  });
  total.onread = ({ text }) => put(submit, `${label} ${text}`);
  total.set(sizes.least ?? sizes.most);
  const size = ([name, chips]) => button(SIZES[name], () => total.set(chips));
  const [less, more] = stepButtons(total, step, sizes.least ?? sizes.most, sizes.most, desk);
  // The table may move on while the amount is read, and the bet must not land on another turn.
  const sendRead = ({ value }) => submit.isConnected && send(value);
  const onsubmit = (event) => (event.preventDefault(), desk.guard(total.accepted().then(sendRead)));
  return h(
    "form.stack",
    { onsubmit },
    h("div.moves", total.input, submit),
    h("div.unseen", total.understood),
    h("div.sizes", less, Object.entries(sizes).map(size), more),
  );
}

function deal(view, desk) {
  const dealt = seatsOf(view).filter((seat) => seat.state !== "waiting");
  const enter = () => {
    const inputs = dealt.map((seat) =>
      field(
        nameAt(view, seat.number),
        h("input", { name: seat.number, pattern: "\\s*((10|[2-9TJQKAtjqka])[shdcSHDC]\\s*){2}", autocomplete: "off" }),
      ),
    );
    const send = (values) =>
      desk.send({
        do: "deal",
        cards: Object.fromEntries(
          Object.entries(values)
            .filter(([, typed]) => typed)
            .map(([seat, typed]) => [seat, cardsIn(typed)]),
        ),
      });
    formDialog(
      t("Hole cards", "Cartas de cada jugador"),
      t("Deal", "Repartir"),
      send,
      h(
        "p",
        t(
          "Write them as As Td. Leave blank those you did not see.",
          "Escribilas como Ah 10d (s picas, h corazones, d diamantes, c tréboles). Dejá en blanco las que no viste.",
        ),
      ),
      h("div.fields", inputs),
    );
  };
  return h(
    "div.moves",
    button(t("Dealt face down", "Repartidas boca abajo"), () => desk.attempt({ do: "deal" }), { class: "primary" }),
    button(t("Enter cards", "Anotar cartas"), enter),
  );
}

function board(view, desk) {
  const deck = picker(view.board.cards, cardsOut(view));
  const burned = t("The burn is already out: do not burn again.", "La quemada ya está afuera: no quemes otra carta.");
  const { street, cards } = view.board;
  const asked = cards > 1 ? t(`enter its ${cards} cards`, `anotá las ${cards} cartas`) : t("enter its card", "anotá la carta");
  return [
    h("p.whose", h("b", capital(street)), `: ${asked}`),
    view.board.burn_is_out && h("p.notice", burned),
    form(t("Deal to the board", "Poner en la mesa"), () => desk.send({ do: "board", cards: deck.cards() }), deck),
  ];
}

function showdown(view, desk) {
  const seat = view.to_show;
  const known = view.scene[`seat${seat}`].cards.every((code) => code !== UNKNOWN);
  const deck = !known && picker(2, cardsOut(view, seat));
  const show = form(
    t("Shows", "Muestra"),
    () => desk.send({ do: "show", seat, cards: deck ? deck.cards() : undefined }),
    deck,
  );
  const others = [
    view.may_muck && button(t("Mucks", "Descarta"), () => desk.attempt({ do: "muck", seat })),
    deck && button(t("Cards not seen", "No vi las cartas"), () => desk.attempt({ do: "show", seat })),
  ];
  show.lastChild.classList.add("row");
  show.lastChild.append(...others.filter(Boolean));
  return [h("p.whose", t("To show: ", "Muestra: "), h("bdi", nameAt(view, seat))), show];
}

function pay(view, desk) {
  if (view.due.pots) return askWinners(view, desk);
  return [
    told(view.due.lines),
    button(t("Pay the pot", "Pagar el pozo"), () => desk.attempt({ do: "pay" }), { class: "primary" }),
  ];
}

function start(view, desk) {
  const label = view.scene.hand
    ? t("Next hand", "Mano siguiente")
    : t("Start the first hand", "Empezar la primera mano");
  const choices = [
    ["", t("Draw it here", "Sortearlo acá")],
    ...seatsOf(view).map((seat) => [seat.number, nameAt(view, seat.number)]),
  ];
  const drawn =
    view.origin === "recorded" &&
    !view.scene.button.seat &&
    field(t("First button", "Primer botón"), select(choices, "", { name: "button" }));
  return form(label, (values) => desk.send({ do: "start_hand", button: Number(values.button) || undefined }), drawn);
}

// For each thing that a table waits for: the command that supplies it, and its controls.
const STEPS = {
  move: ["act", moves],
  deal: ["deal", deal],
  board: ["board", board],
  show: ["show", showdown],
  pay: ["pay", pay],
  start: ["start_hand", start],
};

/** `desk` is an `Orders`, or has its methods. Of `view.table`, a table that is not stored need give only `may`. */
export function controls(view, desk) {
  const { scene, table, step, paid } = view;
  const [command, draw] = STEPS[step] ?? [];
  const anothersTurn = step === "move" && view.origin === "dealt" && table?.your_seat !== scene.turn.seat;
  const offered = table?.may.includes(command) && !anothersTurn;
  const yours = offered && step === "move" && table.your_seat;
  if (view.ruling) return ruling(view, desk);
  const titled = offered && ["board", "show"].includes(step); // The deck needs the room.
  return [
    paid.length > 0 &&
      h("div.notice.right", h("b", t(`Payout of hand ${scene.hand}`, `Pago de la mano ${scene.hand}`)), told(paid)),
    step !== "move" && appliedRulings(view),
    yours ? h("p.whose", h("b", t("It is your turn", "Es tu turno"))) : !titled && whoseTurn(scene),
    offered ? draw(view, desk) : scene.turn && ways(scene.turn),
    step === "move" && appliedRulings(view), // Under the moves, which stay in one place from player to player.
  ];
}
