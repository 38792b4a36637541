// The form that opens a table. The service judges the terms, and says why if its rulebook forbids them.

import { numberField } from "./amounts.js";
import { api, myName } from "./api.js";
import { field, h, kept, panel, put, select } from "./dom.js";
import { form } from "./forms.js";
import { RoomPicker, showTerms } from "./room-rulebook.js";
import { bookText, t } from "./words.js";

const KINDS = [
  [
    "recorded",
    t("A real table", "Una mesa real"),
    t(
      "You deal with a real deck, and enter the moves and the cards that you see.",
      "Repartís con un mazo real, y anotás las jugadas y las cartas que ves.",
    ),
  ],
  [
    "dealt",
    t("Dealt by Tallador", "Reparte Tallador"),
    t(
      "Each player acts from their own link. Any seat can be a simulated player.",
      "Cada jugador juega desde su enlace. Cualquier asiento puede ser un jugador simulado.",
    ),
  ],
];
const SPEEDS = [
  [1, t("Real time", "Tiempo real")],
  ...[2, 5, 10, 30].map((speed) => [
    speed,
    t(`For training, ×${speed}: an hour in ${60 / speed} minutes`, `Para entrenar, ×${speed}: una hora en ${60 / speed} minutos`),
  ]),
];
const TERMS = [
  "seats",
  "small_blind",
  "big_blind",
  "chip",
  "minutes",
  "min_buy_in",
  "min_rebuy",
  "max_buy_in",
  "seat_fee",
  "rake_cap",
  "rake_step",
];

const lastBlinds = kept("blinds");

async function open(values, room) {
  const given = TERMS.filter((name) => Number.isInteger(values[name]));
  const terms = Object.fromEntries(given.map((name) => [name, values[name]]));
  if (Number.isInteger(values.rake)) terms.rake_basis_points = values.rake;
  terms.short_all_ins_add_up = "add_up" in values;
  const speed = Number(values.clock_speed);
  // The service counts the pause on the table's clock, and the form in real seconds.
  const pause = values.auto_deal === null ? undefined : values.auto_deal * speed;
  const dealing = values.kind === "dealt" ? { clock_speed: speed, auto_deal: pause } : {};
  const named = { name: values.name.trim() || undefined, dealer: values.dealer.trim() || undefined };
  const { id } = await api("sessions", {
    json: { rulebook: room?.base ?? values.rulebook, room_rulebook: room?.text, kind: values.kind, terms, ...named, ...dealing },
  });
  lastBlinds.set([terms.small_blind, terms.big_blind]);
  location.hash = new URLSearchParams({ session: id });
}

export async function drawOpening(main, role) {
  const charges = await api("opening");
  const kind = ([value, name, about], n) =>
    h(
      "label.kind",
      h("input", { type: "radio", name: "kind", value, checked: n === 0 }),
      h("span", h("b", name), h("small", about)),
    );
  const charge = h("div.charges");
  const offerCharges = (book) =>
    put(
      charge,
      charges[book].rake && numberField(t("Rake, %", "Comisión, %"), "rake", 0, { percent: true }),
      charges[book].rake && numberField(t("Most rake in a hand", "Tope de comisión"), "rake_cap", null),
      charges[book].rake && numberField(t("Rake in steps of", "Comisión por tramos de"), "rake_step", null),
      charges[book].seat_fee && numberField(t("Seat fee", "Derecho de asiento"), "seat_fee", 0),
    );
  const books = select(
    Object.keys(charges).map((name) => [name, bookText(name)]),
    "pba",
    { name: "rulebook", onchange: () => offerCharges(books.value) },
  );
  offerCharges(books.value);
  const rooms = new RoomPicker((room) => {
    if (!room) return drawOpening(main, role);
    Object.assign(books, { value: room.base, disabled: true });
    offerCharges(room.base);
    showTerms(opening, room);
  });
  const [small, big] = lastBlinds.get() ?? [1, 2];
  const usual = t("the rulebook's", "la del reglamento");
  const opening = form(
    t("Open the table", "Abrir la mesa"),
    (values) => open(values, rooms.room),
    h("fieldset.kinds", h("legend.unseen", t("Kind of table", "Tipo de mesa")), KINDS.map(kind)),
    h("div.only-dealt", field(t("Clock", "Reloj"), select(SPEEDS, 1, { name: "clock_speed" }))),
    role === "manager" && rooms.element,
    h(
      "div.fields",
      field(t("Table's name", "Nombre de la mesa"), h("input", { name: "name", maxlength: 80, placeholder: t("Table 3", "Mesa 3") })),
      field(t("Dealer", "Tallador"), h("input", { name: "dealer", maxlength: 80, value: role === "dealer" && myName })),
      field(t("Rulebook", "Reglamento"), books),
      numberField(t("Seats", "Asientos"), "seats", 9, { required: true }),
      numberField(t("Small blind", "Ciega chica"), "small_blind", small, { required: true }),
      numberField(t("Big blind", "Ciega grande"), "big_blind", big, { required: true }),
      numberField(t("Smallest chip", "Ficha mínima"), "chip", null, { placeholder: "1" }),
      charge,
    ),
    h(
      "details",
      h("summary", t("Length, buy-ins and house settings", "Duración, compras y ajustes de la casa")),
      h(
        "div.fields",
        numberField(t("Length, minutes", "Duración, minutos"), "minutes", null, { placeholder: usual }),
        numberField(t("Least first buy-in", "Compra inicial mínima"), "min_buy_in", null),
        numberField(t("Least rebuy", "Recompra mínima"), "min_rebuy", null),
        numberField(t("Most for one player", "Máximo por jugador"), "max_buy_in", null),
        h(
          "div.only-dealt",
          numberField(t("Pause, seconds", "Pausa, segundos"), "auto_deal", 8, {
            hint: t(
              "Between hands that Tallador deals. Blank: you start each.",
              "Entre manos que reparte Tallador. En blanco: empezás vos cada una.",
            ),
          }),
        ),
        h(
          "label.check.long",
          h("input", { type: "checkbox", name: "add_up", checked: true }),
          t(
            "Short all-ins add up to reopen the betting (house convention)",
            "Los all-in cortos se suman para reabrir (convención de la casa)",
          ),
        ),
      ),
    ),
  );
  put(
    main,
    h(
      "div.narrow.stack",
      h("h1", t("Open a table", "Abrir una mesa")),
      panel(t("Terms", "Condiciones"), opening),
      h("a", { href: "./" }, t("Go back to an open table", "Volver a una mesa abierta")),
    ),
  );
}
