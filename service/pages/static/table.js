// Draws a scene from Python: seats, stacks, bets, button, blinds, board, burns and pots.

import { card } from "./cards.js";
import { h, icon, unseen } from "./dom.js";
import { listed, seatText, t } from "./words.js";

/** Clockwise from the bottom, as CSS grid areas. Seats are cells of a grid, so that no two can overlap. */
function wideSpots(count) {
  const sides = count >= 4 ? 1 : 0;
  const top = Math.floor((count - 2 * sides) / 2);
  const bottom = count - 2 * sides - top;
  const row = (line, seats, side) =>
    Array.from({ length: seats }, (_, n) => [`${line} / ${13 - 3 * seats + 6 * n} / span 1 / span 6`, side]);
  const [left, right] = [
    ["2 / 1 / span 1 / span 6", "left"],
    ["2 / 19 / span 1 / span 6", "right"],
  ];
  return [
    ...row(3, bottom, "bottom").reverse(),
    ...(sides ? [left] : []),
    ...row(1, top, "top"),
    ...(sides ? [right] : []),
  ];
}

function tallSpots(count) {
  const each = Math.floor((count - 1) / 2);
  const column = (line) =>
    Array.from({ length: each }, (_, n) => `${2 + (12 / each) * n} / ${line} / span ${12 / each} / span 1`);
  return ["14 / 2", ...column(1).reverse(), ...(count % 2 ? [] : ["1 / 2"]), ...column(3)];
}

function front(scene, number, seat) {
  const { button } = scene;
  const disc = (kind, letters, name) =>
    h(`span.disc.${kind}`, { role: "img", "aria-label": name, title: name }, letters);
  return h(
    "div.front",
    button.seat === number && disc("dealer", "D", t("Button", "Botón")),
    button.small === number && disc("blind", t("SB", "CC"), t("Small blind", "Ciega chica")),
    button.big === number && disc("blind", t("BB", "CG"), t("Big blind", "Ciega grande")),
    seat?.bet && h("span.bet", unseen(t("Bet: ", "Apuesta: ")), seat.bet),
    seat?.held && h("span.held", seat.held),
    seat?.chance &&
      h("span.chance", { title: t("Chance to win", "Probabilidad de ganar") }, t("wins ", "gana "), seat.chance),
  );
}

function plate(scene, number, seat) {
  if (!seat) return h("div.plate.empty", h("span.number", number), t("Empty", "Libre"));
  const toAct = scene.turn?.seat === number;
  const closed = scene.reopen?.find((group) => group.held_back && group.seats.includes(number));
  return h(
    `div.plate.${seat.state}.${toAct ? "to-act" : ""}`,
    h(
      "div.who",
      h("span.number", number),
      h("bdi.name", { title: seat.name }, seat.name),
      closed &&
        h("span", { role: "img", "aria-label": t("May not raise", "No puede subir"), title: closed.why }, icon("lock")),
    ),
    h("div.hole", seat.cards.map(card)),
    h(
      "div.figures",
      h("span.chips", { "--digits": seat.stack.length }, unseen(t("Stack: ", "Fichas: ")), seat.stack),
      h("span.state", toAct ? t("to act", "habla") : seat.note),
    ),
  );
}

function middle(scene) {
  const board = (cards) =>
    h(
      "div.board",
      { role: "group", "aria-label": t("Board", "Cartas comunitarias") },
      [0, 1, 2, 3, 4].map((n) => (cards[n] ? card(cards[n]) : h("span.card.gap"))),
    );
  const sidePot = (pot) =>
    h(
      "li",
      `${pot.name}: `,
      h("b", pot.amount),
      " ",
      h(
        "span",
        pot.seats.length > 1 ? t("for seats ", "para asientos ") : t("for seat ", "para asiento "),
        listed(pot.seats),
      ),
    );
  return h(
    "div.middle",
    scene.total && h("p.pot", t("Pot ", "Pozo "), h("b", scene.total)),
    scene.boards.map(board),
    scene.burns.length > 0 && h("div.burns", t("Burns", "Quemadas"), scene.burns.map(card)),
    scene.pots.length > 0 && h("ul.pots", scene.pots.map(sidePot)),
  );
}

/** `you` is drawn at the bottom, where a player expects to sit. */
export function drawTable(scene, count, you = null) {
  const [wide, tall] = [wideSpots(count), tallSpots(count)];
  const seats = wide.map((_, index) => {
    const number = index + 1;
    const spot = (number - (you ?? 1) + count) % count;
    const seat = scene[`seat${number}`];
    const where = {
      "--wide": wide[spot][0],
      "--tall": tall[spot],
      "data-seat": number,
      role: "group",
      "aria-label": seatText(number),
    };
    return h(
      `div.seat.${wide[spot][1]}.${spot ? "" : "nearest"}.${2 * spot === count ? "farthest" : ""}`,
      where,
      plate(scene, number, seat),
      front(scene, number, seat),
    );
  });
  return h(
    "div.table-room",
    h("div.table", { role: "group", "aria-label": t("The table", "La mesa") }, middle(scene), seats),
  );
}
