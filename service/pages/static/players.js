// The console's list of players: seating, chips, breaks, leaving, and each seat's link.

import { numberField } from "./amounts.js";
import { api } from "./api.js";
import { seatsOf } from "./seated.js";
import { button, field, h, select } from "./dom.js";
import { formDialog } from "./forms.js";
import { showTableLink } from "./links.js";
import { seatText, t } from "./words.js";

export const STYLES = {
  tight: t("tight", "conservador"),
  loose: t("loose", "suelto"),
  aggressive: t("aggressive", "agresivo"),
  calling: t("calling", "pagador"),
  "short-stack": t("short stack", "de pocas fichas"),
};

const LATER = t("Chips are sold when this hand ends.", "Las fichas se venden al terminar esta mano.");
const ENDS = t("Too few would remain, and the session would end.", "Quedarían muy pocos, y la sesión terminaría.");

export async function invite(title, grant) {
  showTableLink(title, (await api("tokens", { json: grant })).link);
}

const linkTitle = (name) => t(`Link for ${name}`, `Enlace para ${name}`);

function seatSomeone(view, desk) {
  const { scale, seats } = view.terms;
  const free = Array.from({ length: seats }, (_, n) => n + 1).filter((number) => !view.scene[`seat${number}`]);
  const where = [["", t("Draw it here", "Sortearlo acá")], ...free.map((number) => [number, seatText(number)])];
  const who = [
    ["", t("A person", "Una persona")],
    ...Object.entries(STYLES).map(([style, name]) => [style, t(`Simulated: ${name}`, `Simulado: ${name}`)]),
  ];
  const send = async ({ player, chips, seat, style }) => {
    const answer = await desk.send({
      do: "seat",
      player: player.trim(),
      chips: chips ?? 0,
      seat: Number(seat) || undefined,
      style: style || undefined,
    });
    if (answer.invite) showTableLink(linkTitle(player), answer.invite.link);
  };
  const fields = [
    field(t("Name", "Nombre"), h("input", { name: "player", required: true, maxlength: 80, autocomplete: "off" })),
    view.sale_barred
      ? h("p.muted", LATER)
      : numberField(t("Chips bought", "Fichas que compra"), "chips", view.usual_buy_in, { scale, required: true }),
    view.origin === "dealt"
      ? field(t("Who plays", "Quién juega"), select(who, "", { name: "style" }))
      : field(t("Seat that they drew", "Asiento que le tocó en el sorteo"), select(where, "", { name: "seat" })),
  ];
  formDialog(t("Seat a player", "Sentar a un jugador"), t("Seat", "Sentar"), send, fields);
}

function seatSimulated(view, desk) {
  const styles = Object.keys(STYLES);
  const names = seatsOf(view).map((seat) => seat.name);
  let number = 1;
  while (names.includes(`Sim ${number}`)) number++;
  desk.attempt({
    do: "seat",
    player: `Sim ${number}`,
    chips: view.sale_barred ? 0 : view.usual_buy_in,
    style: styles[(number - 1) % styles.length],
  });
}

function buy(view, desk, { number, name }) {
  const send = ({ chips }) => desk.send({ do: "buy", seat: number, chips });
  formDialog(
    t(`${name} buys chips`, `${name} compra fichas`),
    t("Buy", "Comprar"),
    send,
    numberField(t("Chips", "Fichas"), "chips", view.usual_buy_in, { scale: view.terms.scale, required: true }),
  );
}

function leave(desk, { number, name }) {
  const question = t(`${name} leaves the table?`, `¿${name} deja la mesa?`);
  if (confirm(desk.view.leaving_ends ? `${question} ${ENDS}` : question)) desk.attempt({ do: "leave", seat: number });
}

function row(view, desk, seat) {
  const { number, name, state } = seat;
  const { may, simulated } = view.table;
  const action = (command, label, onclick = () => desk.attempt({ do: command, seat: number }), more = {}) =>
    may.includes(command) && button(label, onclick, { "aria-label": `${label}: ${name}`, ...more });
  const replacing = t(
    `Make a new link for ${name}? The one that they have stops working, and the new one shows no card already dealt.`,
    `¿Crear un enlace nuevo para ${name}? El que tiene deja de servir, y el nuevo no muestra las cartas ya repartidas.`,
  );
  const link = () =>
    confirm(replacing) && desk.guard(invite(linkTitle(name), { role: "seat", session: view.session, seat: number }));
  return h(
    "li",
    h(
      "div.who",
      h("span.number", number),
      h("bdi.name", { title: name }, name),
      simulated[number] && h("small", t("simulated", "simulado")),
      h("b", seat.stack),
    ),
    h(
      "div.row",
      action(
        "buy",
        t("Buy", "Comprar"),
        () => buy(view, desk, seat),
        view.sale_barred ? { disabled: true, title: LATER } : {},
      ),
      view.on_break.includes(number)
        ? action("come_back", t("Back", "Vuelve"))
        : action("take_break", t("Break", "Pausa")),
      state !== "leaving" && action("leave", t("Leave", "Se va"), () => leave(desk, seat)),
      view.origin === "dealt" && !simulated[number] && action("seat", t("New link", "Enlace nuevo"), link),
    ),
  );
}

function seating(view, desk) {
  return (
    view.table.may.includes("seat") &&
    seatsOf(view).length < view.terms.seats &&
    h(
      "div.row.seating",
      button(t("Seat a player", "Sentar a un jugador"), () => seatSomeone(view, desk)),
      view.origin === "dealt" &&
        button(t("Add a simulated player", "Sumar un jugador simulado"), () => seatSimulated(view, desk)),
    )
  );
}

const listedFor = (view) => seatsOf(view).filter((seat) => [null, seat.number].includes(view.table.your_seat));

/** Until the first hand, seating is the work, so it stands with the controls. */
export const firstPlayers = (view, desk) => !view.scene.hand && view.table && seating(view, desk);

/** Those for whom the next hand waits. */
export function outOfChips(view, desk) {
  if (!view.table?.may.includes("buy")) return null;
  const choice = (seat) =>
    h(
      "div.moves",
      button([h("bdi", seat.name), t(" buys chips", " compra fichas")], () => buy(view, desk, seat)),
      button([h("bdi", seat.name), t(" leaves", " se va")], () => leave(desk, seat)),
    );
  return listedFor(view)
    .filter((seat) => view.must_buy.includes(seat.number))
    .map(choice);
}

/** A player's own view lists only that player. */
export function players(view, desk) {
  if (desk.me.role === "seat" && !view.table.your_seat) return h("p", t("You have left the table.", "Dejaste la mesa."));
  return [
    view.scene.hand > 0 && seating(view, desk),
    h(
      "ul.players",
      listedFor(view).map((seat) => row(view, desk, seat)),
    ),
  ];
}
