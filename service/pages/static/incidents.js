// What is asked about each incident. Python says which can be, and whom they can name; the ruling is its too.

import { amount, cards, chips, choice, ticks } from "./questions.js";
import { cardsOut, MOVES, nameAt } from "./seated.js";
import { capital, t } from "./words.js";

/** @typedef {import("./seated.js").View} View */
/** @template T @typedef {import("./questions.js").Asking<T>} Asking */
/** @typedef {Asking<Record<string, unknown>>} Telling It comes to an incident's fields, as the HTTP API takes them. */
/**
 * @typedef {object} Possible An incident that cannot be just now has no key.
 * @property {{seat: number, held: number, facing_a_bet: boolean}} chips_and_words
 * @property {{seat: number, moves: string[]}[]} out_of_turn
 * @property {{street: string, cards: number}} early_street
 * @property {{street: string, fault: string, cards: number}[]} bad_street
 * @property {number[]} exposed_card
 * @property {number[]} bad_deal
 * @property {{entered: number, put: number[], due: number[]}} misplaced_button
 * @property {number[]} lost_cards
 * @property {number[]} hidden_chip
 * @property {true} duplicate_card
 */
/**
 * @typedef {{incidents: Possible, chips: import("./questions.js").Chip[],
 *   substantial: {moves: number, with_chips: number}}} Offer
 */

const NOT_NOTED = t("Nobody noted which", "No se anotó cuál");

/** @param {View} view @param {number[]} seats @returns {[number, string][]} */
const named = (view, seats) => seats.map((seat) => [seat, nameAt(view, seat)]);

/** @param {Offer} offer */
const actionWentOn = ({ substantial: { moves, with_chips } }) =>
  t(
    `With the moves not entered yet, there have been ${moves}, or ${with_chips} and one put in chips`,
    `Contando las que falta anotar, ya hubo ${moves} jugadas, o ${with_chips} y alguna con fichas`,
  );

/** @param {View} view @param {Offer} offer @returns {Telling} */
function* chipsAndWords(view, offer) {
  const { seat, held, facing_a_bet } = offer.incidents.chips_and_words;
  const { scale } = view.terms;
  const [who, raise] = [nameAt(view, seat), facing_a_bet ? t("Raise", "Subo") : t("Bet", "Apuesto")];
  /** @param {string} words */
  const quoted = (words) => t(`“${words}”`, `«${words}»`);
  /** @type {[{said?: string, withAmount?: boolean}, string][]} */
  const sayings = [
    [{}, t("Said nothing", "No dijo nada")],
    [{ said: "call" }, quoted(t("Call", "Pago"))],
    [{ said: "raise" }, quoted(raise) + t(", with no amount", ", sin monto")],
    [{ said: "raise", withAmount: true }, quoted(raise) + t(" and an amount", " y un monto")],
    [{ withAmount: true }, t("Only an amount", "Solo un monto")],
    [{ said: "call_and_raise" }, quoted(t("Call and raise", "Pago y subo"))],
    [{ said: "check" }, quoted(t("Check", "Paso"))],
    [{ said: "all_in" }, quoted("All-in")],
    [{ said: "fold" }, quoted(t("Fold", "Me retiro"))],
  ];
  const { said, withAmount } = yield* choice(t(`What did ${who} say?`, `¿Qué dijo ${who}?`), sayings);
  const said_to = withAmount ? yield* amount(t("What amount was said?", "¿Qué monto dijo?"), scale) : undefined;
  const spoke = Boolean(said || withAmount);
  const first = yield* chips(
    t("Which chips went in, in the first motion?", "¿Qué fichas puso en el primer movimiento?"),
    offer.chips,
    scale,
    { held, none: spoke ? t("No chips", "No puso fichas") : undefined },
  );
  const again =
    first.total > 0 &&
    first.total < held &&
    (yield* choice(t("Did more chips follow?", "¿Agregó fichas después?"), [
      [false, t("One motion", "Un solo movimiento")],
      [true, t("Went back for more", "Volvió a buscar más")],
    ]));
  const title = t("Which chips followed?", "¿Qué fichas agregó?");
  const more = again ? (yield* chips(title, offer.chips, scale, { held: held - first.total })).total : 0;
  const also = yield* ticks({
    chips_first:
      spoke &&
      first.total > 0 &&
      t("The chips came clearly before the words", "Puso las fichas claramente antes de hablar"),
    called: t("Others have already called that amount", "Otros ya igualaron ese monto"),
    too_late: t("The next card or the showdown has come", "Ya salió la carta siguiente, o ya se mostraron las manos"),
  });
  return { seat, said, said_to, pushed: first.total, chips: first.chips, more, ...also };
}

/** @param {View} view @param {Offer} offer @returns {Telling} */
function* outOfTurn(view, offer) {
  /** @type {{seat: number, move: string, to?: number}[]} */
  const moves = [];
  let behind = offer.incidents.out_of_turn;
  while (behind.length) {
    const seats = named(
      view,
      behind.map((each) => each.seat),
    );
    const seat = yield* moves.length
      ? choice(t("Did anyone move after that?", "¿Jugó alguien más después?"), [
          [0, t("Nobody else", "Nadie más")],
          ...seats,
        ])
      : choice(t("Who moved early?", "¿Quién se adelantó?"), seats);
    if (!seat) break;
    const place = behind.findIndex((each) => each.seat === seat);
    const open = moves.some((early) => early.to) ? ["fold", "call", "raise"] : behind[place].moves;
    const move = yield* choice(
      t("With what move?", "¿Con qué jugada?"),
      open.map((each) => [each, MOVES[each]]),
    );
    const total = t("To what total for the round?", "¿A qué total de la ronda?");
    const to = ["bet", "raise"].includes(move) ? yield* amount(total, view.terms.scale) : undefined;
    moves.push({ seat, move, to });
    behind = behind.slice(place + 1);
  }
  return { moves, ...(yield* ticks({})) };
}

/** @param {View} view @param {Offer} offer @returns {Telling} */
function* earlyStreet(view, offer) {
  const { street, cards: count } = offer.incidents.early_street;
  const title = t(`What came out as the ${street}?`, `¿Qué salió en el ${street}?`);
  const shown = yield* cards(title, count, cardsOut(view), NOT_NOTED);
  const too_late = t(
    `There has been substantial action on that ${street}`,
    `Ya hubo acción sustancial sobre ese ${street}`,
  );
  return { cards: shown, ...(yield* ticks({ too_late })) };
}

/** @param {View} view @param {Offer} offer @returns {Telling} */
function* badStreet(view, offer) {
  /** @type {Record<string, string>} */
  const faults = {
    four_cards: t("four cards", "cuatro cartas"),
    no_burn: t("no burn", "sin quemar"),
    two_burns: t("two burns", "dos quemadas"),
  };
  const wrong = yield* choice(
    t("What was wrong?", "¿Qué salió mal?"),
    offer.incidents.bad_street.map((each) => [each, `${capital(each.street)}: ${faults[each.fault]}`]),
  );
  const { street, fault } = wrong;
  const shown = wrong.cards ? yield* cards(t("What came out?", "¿Qué salió?"), wrong.cards, cardsOut(view)) : [];
  const too_late =
    fault === "four_cards"
      ? t("The turn is out, and is not entered yet", "Ya salió el turn, y falta anotarlo")
      : t("Someone has moved since, and it is not entered yet", "Alguien ya jugó después, y falta anotarlo");
  return { street, fault, cards: shown, ...(yield* ticks({ too_late })) };
}

/** @param {View} view @param {Offer} offer @returns {Telling} */
function* exposedCard(view, offer) {
  const seat = yield* choice(t("Whose card?", "¿De quién era la carta?"), named(view, offer.incidents.exposed_card));
  const nth = yield* choice(t("Which of the two?", "¿Cuál de las dos?"), [
    [1, t("The first", "La primera")],
    [2, t("The second", "La segunda")],
  ]);
  const [card] = yield* cards(t("What card was it?", "¿Qué carta era?"), 1, cardsOut(view, seat), NOT_NOTED);
  const another = t("Another card of the deal was exposed too", "Se dio vuelta otra carta más del reparto");
  return { seat, nth, card, ...(yield* ticks({ another, too_late: actionWentOn(offer) })) };
}

/** @param {View} view @param {Offer} offer @returns {Telling} */
function* badDeal(view, offer) {
  const fault = yield* choice(t("What was wrong?", "¿Qué salió mal?"), [
    ["first_card", t("The first card went to the wrong seat", "La primera carta fue a otro asiento")],
    ["card_count", t("Someone got too many cards, or too few", "Alguien recibió cartas de más o de menos")],
    ["dealt_out", t("A player was left out", "Un jugador quedó sin cartas")],
    ["dealt_in", t("A seat that is not playing was dealt in", "Se repartió a un asiento que no juega")],
    ["face_up_in_deck", t("Two cards were face up in the deck", "Había dos cartas boca arriba en el mazo")],
  ]);
  const seats = named(view, offer.incidents.bad_deal);
  const seat = fault === "card_count" ? yield* choice(t("Who?", "¿Quién?"), seats) : undefined;
  return { fault, seat, ...(yield* ticks({ too_late: actionWentOn(offer) })) };
}

/** @param {View} view @param {Offer} offer @returns {Telling} */
function* misplacedButton(view, offer) {
  const { entered, put, due: others } = offer.incidents.misplaced_button;
  const where = t("Where was it put at the table?", "¿Dónde se puso en la mesa?");
  const seat = yield* choice(
    where,
    named(
      view,
      [entered, ...put].sort((a, b) => a - b),
    ),
  );
  const due = yield* choice(t("Where was it due?", "¿Dónde iba?"), named(view, seat === entered ? others : [entered]));
  return { seat, due, ...(yield* ticks({ too_late: actionWentOn(offer) })) };
}

/** @param {View} view @param {Offer} offer @returns {Telling} */
function* lostCards(view, offer) {
  const seat = yield* choice(t("Whose cards?", "¿De quién eran?"), named(view, offer.incidents.lost_cards));
  const by = yield* choice(t("Who mucked them?", "¿Quién las descartó?"), [
    ["player", t("The player", "El jugador")],
    ["dealer", t("The dealer", "El tallador")],
  ]);
  const identifiable = t("They can be told apart for certain", "Se pueden identificar con certeza");
  return { seat, by, ...(yield* ticks({ identifiable })) };
}

/** @param {View} view @param {Offer} offer @returns {Telling} */
function* hiddenChip(view, offer) {
  const seat = yield* choice(t("Whose?", "¿De quién?"), named(view, offer.incidents.hidden_chip));
  const found = yield* chips(
    t("Which chips turned up?", "¿Qué fichas aparecieron?"),
    offer.chips,
    view.terms.scale,
    {},
  );
  return { seat, amount: found.total, ...(yield* ticks({})) };
}

/** @returns {Telling} */
function* duplicateCard() {
  const [card] = yield* cards(t("Which card?", "¿Qué carta?"), 1, [], NOT_NOTED);
  return { card, ...(yield* ticks({})) };
}

/** @type {Record<keyof Possible, [string, string, (view: View, offer: Offer) => Telling]>} Name, hint and questions. */
const INCIDENTS = {
  chips_and_words: [
    t("Chips or words", "Fichas o palabras"),
    t("One big chip, two motions, a short amount", "Una ficha grande, dos tiempos, un monto corto"),
    chipsAndWords,
  ],
  out_of_turn: [t("Out of turn", "Fuera de turno"), t("Someone moved early", "Alguien se adelantó"), outOfTurn],
  early_street: [
    t("Board dealt early", "Carta adelantada"),
    t("Someone was still to act", "Salió cuando faltaba hablar alguien"),
    earlyStreet,
  ],
  bad_street: [
    t("Board dealt wrongly", "Error en las comunitarias"),
    t("A wrong burn, or a flop of four", "Mal quemada, o un flop de cuatro"),
    badStreet,
  ],
  exposed_card: [
    t("Exposed card", "Carta descubierta"),
    t("The dealer turned a hole card over", "Se dio vuelta al repartir"),
    exposedCard,
  ],
  bad_deal: [
    t("Bad deal", "Mal reparto"),
    t("The wrong seat, or the wrong number", "A otro asiento, o cartas de más o de menos"),
    badDeal,
  ],
  misplaced_button: [t("Misplaced button", "Botón mal puesto"), "", misplacedButton],
  lost_cards: [t("Hand in the muck", "Mano al descarte"), t("It was still live", "Todavía estaba viva"), lostCards],
  hidden_chip: [
    t("Hidden chip", "Ficha escondida"),
    t("Behind an all-in that was called", "Detrás de un all-in ya pagado"),
    hiddenChip,
  ],
  duplicate_card: [t("Card twice in the deck", "Carta repetida en el mazo"), "", duplicateCard],
};

/** @param {View} view @param {Offer} offer @returns {Telling} */
export function* whatHappened(view, offer) {
  const kinds = /** @type {(keyof Possible)[]} */ (Object.keys(offer.incidents));
  const kind = yield* choice(
    t("What happened?", "¿Qué pasó?"),
    kinds.map((each) => [each, INCIDENTS[each][0], INCIDENTS[each][1]]),
  );
  return { kind, ...(yield* INCIDENTS[kind][2](view, offer)) };
}
