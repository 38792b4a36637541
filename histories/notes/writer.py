"""Writes a hand as canonical notes: one statement to a line, which read back to the same ruling."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Final

from tallador.events import incidents as told
from tallador.events.cards import UNKNOWN
from tallador.events.opening.terms import NO_TERMS
from tallador.histories.notes.language.lines import quoted
from tallador.histories.notes.language.tokens import tokens_in
from tallador.histories.record import MOVES, POSTS, HandRecord, Player, Step
from tallador.histories.values import written
from tallador.text.numbers import percent_text
from tallador.text.words import Lang, Text, chips_text, clock_text, printable

WORDS: Final = {
    "fold": Text("folds", "se tira"),
    "check": Text("checks", "pasa"),
    "call": Text("calls", "paga"),
    "bet": Text("bets", "apuesta"),
    "raise": Text("raises to", "sube a"),
    "bet_or_raise": Text("opens to", "abre a"),
    "all_in": Text("goes all-in", "va all-in"),
    "small": Text("posts the small blind", "pone la ciega chica"),
    "big": Text("posts the big blind", "pone la ciega grande"),
    "ante": Text("ante", "ante"),
    "table_ante": Text("table ante", "ante de la mesa"),
    "straddle": Text("straddle", "straddle"),
    "live": Text("live blind", "ciega viva"),
    "dead": Text("dead blind", "ciega muerta"),
    "hole": Text("is dealt", "recibe"),
    "show": Text("shows", "muestra"),
    "muck": Text("mucks", "no muestra"),
    "return": Text("gets back", "recupera"),
    "buy": Text("buys", "compra"),
    "leave": Text("leaves", "se levanta"),
    "burn": Text("burn", "quema"),
    "no_burn": Text("no burn", "sin quemar"),
    "pot": Text("pot", "pozo"),
    "noticed": Text("the error is noticed", "se advierte el error"),
}
_TERMS: Final = {
    "chip": Text("smallest chip", "ficha mínima"),
    "min_buy_in": Text("min buy-in", "compra mínima"),
    "min_rebuy": Text("min rebuy", "recompra mínima"),
    "max_buy_in": Text("max buy-in", "compra máxima"),
    "seat_fee": Text("seat fee", "derecho de asiento"),
}
_SPOKEN: Final = {
    "fold": Text("fold", "me tiro"),
    "check": Text("check", "paso"),
    "call": Text("call", "pago"),
    "raise": Text("raise", "subo"),
    "call_and_raise": Text("call and raise", "pago y subo"),
    "all_in": Text("all-in", "all-in"),
}
_DEAL_FAULTS: Final = {
    "first_card": Text("the first card goes to the wrong seat", "la primera carta va al asiento equivocado"),
    "dealt_in": Text("cards are dealt to an empty seat", "se reparten cartas a un asiento vacío"),
    "dealt_out": Text("a player is dealt out", "un jugador queda sin cartas"),
    "card_count": Text("wrong number of cards", "cantidad equivocada de cartas"),
    "face_up_in_deck": Text("two cards are face up in the deck", "hay dos cartas boca arriba en el mazo"),
}
_REMEDIES: Final = {
    None: Text("as due", "lo que corresponde"),
    "call": Text("call", "paga"),
    "raise": Text("raise", "sube"),
    "check": Text("check", "pasa"),
    "back_up": Text("the action backs up", "vuelve el turno"),
    "binding": Text("the move is binding", "la jugada obliga"),
    "released": Text("the move is released", "la jugada no obliga"),
    "misdeal": Text("misdeal", "mal dada"),
    "replace_card": Text("the card is replaced", "se cambia la carta"),
    "dead_hand": Text("dead hand", "mano muerta"),
    "redeal": Text("the street is dealt again", "se vuelve a dar la calle"),
    "scramble": Text("the flop is scrambled", "se rearma el flop"),
    "void": Text("the hand is void", "mano anulada"),
    "stands": Text("play stands", "queda como está"),
    "repay": Text("the payment is corrected", "se corrige el pago"),
}
_POTS: Final = (
    Text("the main pot", "el principal"),
    Text("the side pot", "el lateral"),
    Text("the second side pot", "el segundo lateral"),
)
_MATTERS: Final = {
    "missed_blind": Text("missed blind", "ciega perdida"),
    "earlier_chips": Text("chips from an earlier bet", "fichas de una apuesta anterior"),
    "gesture": Text("gesture", "gesto"),
    "conduct": Text("conduct", "conducta"),
}


def write_notes(hand: HandRecord, lang: Lang = "en") -> str:
    return "".join(f"{line}\n" for line in _Writer(hand, lang).lines())


def table_text(name: str) -> str:
    return name if re.fullmatch("[1-9][0-9]{0,2}", name) else quoted(name)


def _date_text(stored: str) -> str:
    """Day first, unless it has a zone."""
    found = re.fullmatch(r"(....)-(..)-(..)(?:T(.....)(?::00|(...)))?", stored)
    return stored if found is None else "{2}/{1}/{0} {3}{4}".format(*found.groups("")).strip()


def _is_plain(name: str) -> bool:
    """Whether it reads back as a name wherever it stands."""
    tokens = tokens_in(name)
    if len(tokens) != 1 or tokens[0].text != name:
        return False
    letter = len(name) == 1 and name in "ABCDEFGHJ"
    return (
        letter
        or (tokens[0].kind == "word" and name.istitle() and len(name) > 2)
        or (tokens[0].kind == "pos" and name.isupper())
    )


class _Writer:
    def __init__(self, hand: HandRecord, lang: Lang) -> None:
        self._hand, self._lang = hand, lang
        self._scale: int = hand.terms.get("scale", 0)
        self._names = {player.seat: player.name for player in hand.players + hand.waiting}
        self._streets = 0

    def _say(self, en: str, es: str) -> str:
        return es if self._lang == "es" else en

    def _chips(self, amount: int | None) -> str:
        if amount is None:
            return ""
        if self._scale:
            return written(amount, self._scale).replace(".", self._say(".", ","))
        return chips_text(amount, 0, self._lang)

    def _seat(self, seat: int) -> str:
        return f"{self._say('seat', 'asiento')} {seat}"

    def _who(self, seat: int) -> str:
        name = self._names.get(seat, "")
        return self._say("everyone", "todos") if not seat else name if _is_plain(name) else self._seat(seat)

    def lines(self) -> Iterator[str]:
        hand = self._hand
        yield from self._occasion()
        yield from self._terms()
        yield from self._seating()
        for step in hand.steps:
            for line in self._step(step):
                yield " ".join(line.split()) + (self._say("  # assumed", "  # supuesto") if step.assumed else "")
        yield from self._payout()
        for step in hand.afterwards:
            yield from (" ".join(line.split()) for line in self._step(step))
        yield from (f"# {printable(claim.text)}" for claim in hand.claims)

    def _occasion(self) -> Iterator[str]:
        hand = self._hand
        if hand.date is not None:
            yield f"{self._say('date', 'fecha')} {_date_text(hand.date)}"
        if hand.table is not None:
            yield f"{self._say('table', 'mesa')} {table_text(hand.table)}"
        if hand.dealer is not None:
            yield f"croupier {quoted(hand.dealer)}"  # "Dealer" is also a word for the button.
        for player in hand.players + hand.waiting:
            if player.style:
                yield f"{self._say('simulated', 'simulado')} {player.seat} {quoted(player.style)}"

    def _terms(self) -> Iterator[str]:
        hand, terms = self._hand, dict(self._hand.terms)
        if hand.rulebook is not None:
            name = hand.rulebook.upper() if hand.rulebook in ("caba", "pba") else hand.rulebook
            yield f"{self._say('rulebook', 'reglamento')} {name}"
        small, big = (self._chips(terms.pop(key)) for key in ("small_blind", "big_blind"))
        yield f"{self._say('blinds', 'ciegas')} {small}/{big}"
        terms = {key: value for key, value in terms.items() if value != getattr(NO_TERMS, key, None)}
        yield from (f"{_TERMS[key].say(self._lang)} {self._chips(terms.pop(key))}" for key in _TERMS if key in terms)
        if hand.rake_basis_points:
            yield f"{self._say('rake', 'comisión')} {percent_text(hand.rake_basis_points, self._lang)}"
        terms.pop("seats", None)
        if terms:
            stated = " ".join(f"{key} {value}".lower() for key, value in terms.items())
            yield f"{self._say('terms', 'condiciones')} {stated}"
        if hand.opened_at is not None:
            yield f"{self._say('start', 'inicio')} {clock_text(hand.opened_at)}"
        if hand.number != 1 and str(hand.number).isdecimal():
            yield f"{self._say('hand', 'mano')} {hand.number}"
        if hand.at is not None:
            thousandths = f".{hand.at % 1000:03}" if hand.at % 1000 else ""
            yield f"{self._say('time', 'hora')} {clock_text(hand.at)}{thousandths}"
        if hand.gaps_likely:
            yield self._say("gap", "salto")

    def _seating(self) -> Iterator[str]:
        hand = self._hand
        yield from map(self._player, hand.players + hand.waiting)
        for player in hand.players + hand.waiting:
            if player.bought:
                yield f"{self._who(player.seat)} {WORDS['buy'].say(self._lang)} {self._chips(player.bought)}"
        for seat, fee in hand.fees.items():
            yield f"{self._who(seat)} {self._say('pays seat fee', 'paga derecho')} {self._chips(fee)}"
        yield from (f"{self._who(player.seat)} {self._say('waits', 'espera')}" for player in hand.waiting)
        if hand.button is not None:
            yield f"{self._say('button', 'botón')} {self._who(hand.button)}"
        if hand.big is not None and hand.small is None:
            yield self._say("no small blind", "sin ciega chica")

    def _player(self, player: Player) -> str:
        as_a_blind = (
            not player.boundless and _is_plain(player.name) and tokens_in(player.name)[0].is_("pos.small", "pos.big")
        )
        name = player.name if _is_plain(player.name) and not as_a_blind else quoted(player.name)
        name = "" if player.name == (self._seat(player.seat) if player.boundless else str(player.seat)) else name
        stack = self._say("stack unknown", "fichas sin anotar") if player.boundless else self._chips(player.stack)
        return f"{self._seat(player.seat)}: {name} {stack}".replace("  ", " ", not name)

    def _step(self, step: Step) -> Iterator[str]:
        kind, cards = step.kind, " ".join(step.cards)
        if kind in MOVES:
            yield self._move(step)
        elif kind == "board":
            yield self._board(step.street, step.cards)
        elif kind == "runs":
            yield f"{self._say('runs', 'tiradas')} {step.amount}"
        elif step.incident is not None:
            yield from self._incident(step.incident, step.amount is not None)
            if getattr(step.incident, "too_late", False):
                yield self._say("noticed too late", "advertido tarde")
        elif kind == "ruled":
            yield self._ruling(step)
        elif step.matter is not None:
            yield f"{self._say('not covered', 'no previsto')}: {_MATTERS[step.matter].say(self._lang)}"
        elif step.seat or kind not in POSTS:  # Blinds that name nobody go without saying.
            amount = "" if step.inferred and kind in ("small", "big") else self._chips(step.amount)
            yield f"{self._who(step.seat) if step.seat else ''} {WORDS[kind].say(self._lang)} {amount} {cards}"

    def _move(self, step: Step) -> str:
        who, words = self._who(step.seat), WORDS[step.kind].say(self._lang)
        if not step.seat:
            words = self._say(words, {"fold": "se tiran", "check": "pasan"}.get(step.kind, "pagan"))
        if step.over is not None:
            words = self._say("raises by {}", "sube {} más").format(self._chips(step.over))
        elif step.amount is None and step.added is not None:
            words += self._say(" {} more", " {} más").format(self._chips(step.added))
        elif step.amount is not None:
            total = self._say("in total", "en total") if step.kind in ("call", "all_in") and step.added is None else ""
            words += f" {self._chips(step.amount)} {total}"
        all_in = "all-in" if step.all_in and step.kind != "all_in" else ""
        return f"{who} {words} {all_in}"

    def _board(self, street: str | None, cards: tuple[str, ...]) -> str:
        street = street or ("flop" if len(cards) > 2 else "turn" if self._streets == 1 else "river")
        self._streets = ("flop", "turn", "river").index(street) + 1
        return f"{street} {' '.join(cards) if set(cards) != {UNKNOWN} or len(cards) == 4 else ''}"

    def _incident(self, incident: told.Incident, as_a_total: bool) -> Iterator[str]:
        say = self._say
        match incident:
            case told.ChipsAndWords():
                yield self._act(incident, as_a_total)
            case told.OutOfTurn():
                for move in incident.moves:
                    step = Step(move.move, move.seat, None if move.move == "call" else move.to)
                    yield f"{self._move(step)} {say('out of turn', 'fuera de turno') * (move is incident.moves[0])}"
            case told.BadDeal():
                whose = f": {self._who(incident.seat)}" if incident.seat in self._names and incident.seat else ""
                yield _DEAL_FAULTS[incident.fault].say(self._lang) + whose
            case told.ExposedCard(seat=seat, nth=nth):
                card = "" if incident.card == UNKNOWN else f": {incident.card}"
                place = say(("first", "second")[nth - 1], ("primera", "segunda")[nth - 1])
                yield say(
                    "the dealer exposes the {} card of {}{}", "al tallador se le da vuelta la {} carta de {}{}"
                ).format(place, self._who(seat), card)
                if incident.another:
                    yield say("another card is exposed", "se da vuelta otra carta")
            case told.DuplicateCard():
                yield say("duplicate card", "carta repetida") + (
                    "" if incident.card == UNKNOWN else f": {incident.card}"
                )
            case told.MisplacedButton():
                yield say("the button is misplaced: it was due at {}", "el botón está mal puesto: iba en el {}").format(
                    self._seat(incident.due)
                )
            case told.BadStreet(fault="four_cards"):
                yield say("the flop has four cards", "el flop tiene cuatro cartas")
            case told.BadStreet(fault="no_burn"):
                yield say("no burn before the ", "no se quemó antes del ") + incident.street
            case told.BadStreet():
                yield say("two burns before the ", "se quemaron dos cartas antes del ") + incident.street
            case told.LostCards():
                yield self._lost(incident)
            case told.HiddenChip():
                counted = say(", counted in the all-in", ", contada en el all-in") if incident.counted else ""
                yield say("hidden chip of {}: {}{}", "ficha escondida de {}: {}{}").format(
                    self._who(incident.seat), self._chips(incident.amount), counted
                )

    def _lost(self, lost: told.LostCards) -> str:
        words = self._say("the dealer kills the hand of {}", "el tallador mata la mano de {}")
        if lost.by == "player":
            words = self._say("{} mucks by mistake", "{} tira las cartas por error")
        known = self._say(", it can be identified", ", se puede identificar") if lost.identifiable else ""
        return words.format(self._who(lost.seat)) + known

    def _act(self, act: told.ChipsAndWords, as_a_total: bool) -> str:
        say, spoken, pushed = self._say, "", ""
        if act.said is not None or act.said_to is not None:
            word = _SPOKEN[act.said].say(self._lang) if act.said else ""
            link = say(" to ", " a ") if as_a_total and word else " "
            spoken = f'{say("says", "dice")} "{(word + link + self._chips(act.said_to)).strip()}"'
        if act.pushed:
            piles = [
                f"{count} {say('chip', 'ficha')}{'s' * (count > 1)} {say('of', 'de')} {self._chips(value)}"
                for value, count in Counter(act.chips).items()
            ]
            what = ", ".join(piles) or f"{self._chips(act.pushed)} {say('more', 'más')}"
            pushed = f"{say('puts in', 'pone')} {what} {'' if spoken else say('in silence', 'sin hablar')}"
        parts = [pushed, spoken] if act.chips_first else [spoken, pushed]
        parts += [f"{say('adds', 'agrega')} {self._chips(act.more)}"] if act.more else []
        return f"{self._who(act.seat)} " + say(" and then ", " y después ").join(filter(None, parts))

    def _ruling(self, step: Step) -> str:
        words = _REMEDIES[step.remedy].say(self._lang)
        if step.remedy == "raise" and step.amount is not None:
            words += self._say(" to ", " a ") + self._chips(step.amount)
        signed = f"{quoted(step.by)} {quoted(step.why)}" if step.by or step.why else ""
        cards = " ".join(step.cards) if set(step.cards) != {UNKNOWN} else ""
        return f"{self._say('floor ruling', 'decisión del jefe')}: {words} {cards} {signed}"

    def _payout(self) -> Iterator[str]:
        hand, say = self._hand, self._say
        if hand.rake:
            yield f"{say('rake', 'comisión')} {self._chips(hand.rake)}"
        elif hand.rake == 0 and (hand.rake_basis_points or hand.awards is None):
            yield say("no rake", "sin comisión")
        for seat, amount in (hand.awards or {}).items():
            yield f"{self._who(seat)} {say('wins', 'cobra')} {self._chips(amount)}"
        yield from (f"{self._who(seat)} {say('wins', 'cobra')}" for seat in hand.winners)
        for number, seats in hand.pot_winners.items():
            pot = _POTS[min(number, 2)].say(self._lang)
            yield from (f"{self._who(seat)} {say('wins', 'cobra')} {pot}" for seat in seats if number < 3)
        for seat, amount in (hand.cash_outs or {}).items():
            yield f"{self._who(seat)} cash out {self._chips(amount)}"
        for seat, amount in (hand.finishing_stacks or {}).items():
            yield f"{self._who(seat)} {say('ends with', 'termina con')} {self._chips(amount)}"
        if hand.claimed_late:
            yield say("the next hand had begun", "ya había empezado la mano siguiente")
