"""One hand in the printed report: the ruling, the disputed moment, the hand street by street, and the pot."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Final, NamedTuple

from tallador.audit.hands.findings import UNCHECKED, Finding, HandAudit
from tallador.events.base import Event
from tallador.events.cards import DECK, UNKNOWN
from tallador.events.floor import TakenBack
from tallador.events.hand import BoardDealt, CardBurned, HandEnded, Play, PotAwarded, RakeTaken
from tallador.events.session import SessionOpened
from tallador.histories.record import could_stand_in
from tallador.projections.retraction import standing, standing_versions
from tallador.projections.table import Table
from tallador.reports.payments import paid_from_each_pot
from tallador.rules.commands import PayPot
from tallador.rules.pot.reckoning import lawful
from tallador.text.words import Lang, Text, chips_text
from tallador.views.floor_narration import cards_named
from tallador.views.floor_state import DEAD_HAND, dead_seats
from tallador.views.narration import story, tell
from tallador.views.wording import ruling_words
from tallador.views.wording.dispute_words import payout_cells
from tallador.views.wording.remedy_words import remedy_words

_MOMENTS_SHOWN: Final = 3
_PAYMENTS: Final = (RakeTaken, PotAwarded, HandEnded)

_TO_COMPARE = Text(", for comparison", ", para comparar")
_NOT_CHECKED = Text("Not checked: {things}.", "Sin comprobar: {things}.")
_WHO_IS_OWED = Text("Who is owed what, under {book}", "A quién se le debe cuánto, según {book}")
_MOMENT = Text("The disputed moment{place}, under {book}", "El momento en disputa{place}, según {book}")
_MIDDLE = Text("The pot holds {pot:chips}.", "El pozo tiene {pot:chips}.")
_BOARD = Text("The board is {cards:cards}.", "Las cartas comunes son {cards:cards}.")
_PRICE = Text(
    "The bet to match is {bet:chips}, and a full raise adds {full:chips}.",
    "La apuesta a igualar es {bet:chips}, y una subida completa agrega {full:chips}.",
)
_SEAT_HEADINGS = (
    Text("Seat", "Asiento"),
    Text("Player", "Jugador"),
    Text("Cards", "Cartas"),
    Text("Standing", "Situación"),
    Text("Stack", "Fichas"),
    Text("This round", "En la ronda"),
    Text("In the pot", "En el pozo"),
)
_FOLDED = Text("out of the hand", "fuera de la mano")
_ALL_IN = Text("all-in", "all-in")
_TO_ACT = Text("to act", "le toca hablar")
_IN_THE_HAND = Text("in the hand", "en la mano")
_STAGES = {
    "preflop": Text("Before the flop", "Antes del flop"),
    "flop": Text("Flop", "Flop"),
    "turn": Text("Turn", "Turn"),
    "river": Text("River", "River"),
    "payout": Text("Payout", "Pago"),
}
_MARK = Text("▼ {severity} under {book}{place}: {words}", "▼ {severity} según {book}{place}: {words}")
_WRONGLY_PAID = Text("▲ Wrongly paid. Due: {due}", "▲ Mal pagado. Corresponde: {due}")
_POT_HEADINGS = (
    Text("Pot", "Pozo"),
    Text("Put in by", "Lo pusieron"),
    Text("Chips", "Fichas"),
    Text("Rake", "Comisión"),
    Text("May be won by", "Pueden ganarlo"),
    Text("Paid to", "Se pagó a"),
)
_MAIN = Text("Main", "Principal")
_SIDE = Text("Side {number}", "Secundario {number}")
_DEAD = Text("dead chips", "fichas muertas")
_NOT_NOTED = Text("not noted", "sin anotar")
_STANDS_IN = Text(
    "The stacks of {names:and} may never have been counted: where notes give none, Tallador puts in such a figure, "
    "enough for any bet.",
    "Las fichas de {names:and} pueden no haberse contado: cuando las notas no las indican, Tallador pone una cifra "
    "como esa, que alcanza para cualquier apuesta.",
)
_WORDS = {
    "ruling": Text("The ruling", "El dictamen"),
    "no_fault": Text("No rule is broken.", "No se infringe ninguna regla."),
    "story": Text("The hand, street by street", "La mano, calle por calle"),
    "stacks": Text("Stacks at the start: ", "Fichas al empezar: "),
    "pots": Text("The pot", "El pozo"),
    "total": Text("Total", "Total"),
    "unpaid": Text("The record stops before the pot is paid.", "El registro termina antes del pago del pozo."),
    "payout_headings": ruling_words.PAYOUT_HEADINGS,
    "seat_headings": _SEAT_HEADINGS,
    "pot_headings": _POT_HEADINGS,
}

Shown = dict[str, Any]  # What a template is given.
Rows = list[list[str]]


class _Call(NamedTuple):
    text: str
    severity: str | None = None  # For a finding's mark among the dealer's calls.
    undone: bool = False  # Play that was taken back.


class _Settled(NamedTuple):
    table: Table  # Just before the payout.
    was_paid: bool
    rakes: Counter[int]  # By pot.
    paid: list[Counter[int]]  # For each pot, by seat.
    due: list[Counter[int]]


def gist_of(finding: Finding, lang: Lang) -> str:
    """Its first sentence."""
    first, stop, _ = finding.citation.text(lang).partition(". ")
    return first + stop.strip()


class HandPage:
    """`audits` are one hand's rulings, one for each rulebook. The first tells the story."""

    def __init__(self, audits: Sequence[HandAudit], lang: Lang) -> None:
        self._told = told = audits[0]
        self._compared = len(audits) == 1 and told.other is not None
        self._audits = [told, told.other] if len(audits) == 1 and told.other is not None else audits
        self._lang: Lang = lang
        self._scale = self._told.terms.scale

    def shown(self) -> Shown:
        """For `audit_hand.html`. It holds only words, so a long report keeps no log in memory."""
        played = self._told.first <= self._told.last
        return {
            "words": _WORDS,
            "rulings": [self._ruling(audit) for audit in self._audits],
            "unchecked": self._unchecked(),
            "payouts": list(self._payouts()),
            "moments": list(self._moments()),
            "story": self._story() if played else None,
            "pots": self._pots() if played else None,
        }

    def _say(self, text: Text, **values: object) -> str:
        return text.say(self._lang, self._scale, **values)

    def _book(self, audit: HandAudit) -> str:
        return ruling_words.book_name(audit, self._lang)

    def _chips(self, chips: int) -> str:
        return chips_text(chips, self._scale, self._lang)

    def _stack(self, seat: int, chips: int) -> str:
        noted = self._told.noted
        if noted is not None and any(player.seat == seat and player.boundless for player in noted.players):
            return self._say(_NOT_NOTED)
        return self._chips(chips)

    def _stand_ins(self, stacks: dict[int, int]) -> str | None:
        audit, opening = self._told, self._told.log[0]
        stored_import = isinstance(opening, SessionOpened) and opening.origin.kind == "imported" and audit.line is None
        seats = [seat for seat, chips in stacks.items() if could_stand_in(chips, audit.terms.big_blind)]
        if not stored_import or audit.noted is not None or not seats:
            return None
        return self._say(_STANDS_IN, names=[audit.players[seat] for seat in seats])

    # The ruling

    def _unchecked(self) -> str | None:
        unchecked = dict.fromkeys(what for audit in self._audits for what in audit.unchecked)
        things = "; ".join(self._say(UNCHECKED[what]) for what in unchecked)
        return self._say(_NOT_CHECKED, things=things) if unchecked else None

    def _ruling(self, audit: HandAudit) -> Shown:
        aside = self._say(_TO_COMPARE) if audit is self._told.other and self._compared else ""
        return {
            "title": f"{self._book(audit)}{aside}: {ruling_words.headline(audit, self._lang)}",
            "verdict": ruling_words.tone(audit),
            "findings": [self._finding(audit, finding) for finding in audit.findings],
        }

    def _finding(self, audit: HandAudit, finding: Finding) -> Shown:
        lang = self._lang
        return {
            "label": self._say(ruling_words.SEVERITIES[finding.severity]) + ruling_words.place_of(finding, lang),
            "remedy": remedy_words(finding, lang),
            "text": finding.citation.text(lang),
            "remarks": list(ruling_words.remarks(audit, finding, lang)),
            "authority": finding.citation.source(lang),
        }

    def _payouts(self) -> Iterator[tuple[str, Rows]]:
        for audit in self._audits:
            alike = [each for each in self._audits if each.payout == audit.payout]
            if audit.payout and alike[0] is audit:
                rows = [
                    [str(row.seat), row.player, *payout_cells(row.paid, row.due, self._scale, self._lang)]
                    for row in audit.payout
                ]
                yield self._say(_WHO_IS_OWED, book=" / ".join(map(self._book, alike))), rows

    # The disputed moment

    def _moments(self) -> Iterator[tuple[str, str, Rows]]:
        places: dict[int, tuple[HandAudit, Finding]] = {}
        for audit in self._audits:
            for finding in audit.violations:
                if audit.first < finding.version < audit.last + 1:
                    places.setdefault(finding.version - audit.first, (audit, finding))
        for _, (audit, finding) in sorted(places.items())[:_MOMENTS_SHOWN]:
            table = Table(audit.log[: finding.version])
            if table.turn.in_hand:
                title = self._say(_MOMENT, place=ruling_words.place_of(finding, self._lang), book=self._book(audit))
                yield title, " ".join(self._middle(table)), [self._seat(table, seat) for seat in table.turn.dealt_in]

    def _middle(self, table: Table) -> Iterator[str]:
        yield self._say(_MIDDLE, pot=table.pot.total)
        for board in table.cards.boards:
            if set(board) - {UNKNOWN}:
                yield _with_suits(self._say(_BOARD, cards=board), board)
        if table.turn.to_act is not None:
            yield self._say(_PRICE, bet=table.reopen.bet, full=table.reopen.full_raise)

    def _seat(self, table: Table, seat: int) -> list[str]:
        turn, cards = table.turn, table.cards.hole(seat)
        in_play = _ALL_IN if seat not in turn.with_chips else _TO_ACT if seat == turn.to_act else _IN_THE_HAND
        chips = (table.pot.in_front(seat), table.pot.put(seat))
        return [
            str(seat),
            table.seats.player(seat),
            "-" if set(cards) == {UNKNOWN} else _with_suits(" ".join(cards), cards),
            self._say(in_play if seat in turn.live else DEAD_HAND if seat in dead_seats(table) else _FOLDED),
            self._stack(seat, table.seats.stack(seat)),
            *map(self._chips, chips),
        ]

    # Street by street

    def _story(self) -> Shown:
        audit = self._told
        table = Table(audit.log[: audit.first - 1])
        marks = sorted(self._marks(), key=lambda mark: mark[0])
        payout = self._wrong_payout()
        stages: list[tuple[str, list[_Call]]] = [("preflop", [])]
        stands, stage = set(standing_versions(audit.log, audit.first - 1, audit.last)), "preflop"
        for event, call in story(table, audit.log[audit.first - 1 : audit.last], self._lang, audit.seat_names):
            stage = _stage_of(event, audit.log[table.version : table.version + 1]) or stage
            if stage != stages[-1][0]:
                stages.append((stage, []))
            while marks and marks[0][0] < table.version - audit.first:
                stages[-1][1].append(marks.pop(0)[1])
            if audit.payout and isinstance(event, PotAwarded) and table.version in stands:
                stages[-1][1].extend(payout)  # All of it, at its first line.
                continue
            names = [*map(table.seats.player, table.seats.occupied)]
            said = _with_suits(call, _cards_out(table) + cards_named(event), names)
            stages[-1][1].append(_Call(said, undone=isinstance(event, Play) and table.version not in stands))
            if isinstance(event, TakenBack):
                stage = table.turn.street
        stages[-1][1].extend(mark for _, mark in marks)
        stacks = dict(zip(sorted(audit.players), getattr(audit.log[audit.first - 1], "stacks", ()), strict=False))
        return {
            "stacks": ", ".join(f"{audit.players[seat]} {self._stack(seat, chips)}" for seat, chips in stacks.items()),
            "stand_ins": self._stand_ins(stacks),
            "stages": [(_STAGES[stage], calls) for stage, calls in stages],
        }

    def _marks(self) -> Iterator[tuple[int, _Call]]:
        """Each finding, with its place in the hand. One that both rulebooks make is marked once."""
        books: dict[tuple[int, str, str, str], dict[str, None]] = {}
        for audit in self._audits:
            for finding in audit.findings:
                place = ruling_words.place_of(finding, self._lang)
                key = (finding.version - audit.first, finding.severity, place, gist_of(finding, self._lang))
                books.setdefault(key, {})[self._book(audit)] = None
        for (offset, severity, place, gist), names in books.items():
            said = self._say(
                _MARK, severity=ruling_words.SEVERITIES[severity], book=" / ".join(names), place=place, words=gist
            )
            yield offset, _Call(said, severity)

    # The pot

    @cached_property
    def _settled(self) -> _Settled:
        audit = self._told
        events = standing(audit.log, audit.first - 1, audit.last)
        paid_at = next((place for place, event in enumerate(events) if isinstance(event, _PAYMENTS)), len(events))
        table = Table([*audit.log[: audit.first - 1], *events[:paid_at]])
        rakes: Counter[int] = Counter()
        paid: list[Counter[int]] = [Counter() for _ in table.pot.pots()]
        for event in events[paid_at:]:
            if isinstance(event, RakeTaken):
                rakes[event.pot] += event.amount
            elif isinstance(event, PotAwarded) and paid:
                paid[min(event.pot, len(paid) - 1)][event.seat] += event.amount
        due = paid
        if audit.payout and paid:
            taken = sum(paid, Counter[int]())
            due = [Counter() for _ in paid]
            for share in lawful(table, PayPot(rakes.total(), dict(taken))).shares:
                due[share.pot][share.seat] += share.amount
            paid = paid_from_each_pot(due, taken)
        return _Settled(table, paid_at < len(events), rakes, paid, due)

    def _wrong_payout(self) -> Iterator[_Call]:
        """In place of the log's own lines, which put whatever was not due in the main pot."""
        table, _, _, paid, due = self._settled
        for number, shares in enumerate(paid):
            for seat, chips in shares.items():
                said = tell(PotAwarded(0, number, seat, chips), table, self._lang, self._told.seat_names)
                yield _Call(said, "violation" if chips > due[number][seat] else None)

    def _pots(self) -> Shown:
        settled = self._settled
        return {
            "rows": list(self._pot_rows()),
            "chips": self._chips(settled.table.pot.total),
            "rake": self._chips(settled.rakes.total()),
            "paid": settled.was_paid,
        }

    def _pot_rows(self) -> Iterator[Shown]:
        table, _, rakes, paid, due = self._settled
        names, piles = table.seats.player, table.pot.pots()
        for number, (pile, layer) in enumerate(zip(piles, _layers(table), strict=True)):
            owed = self._say(_WRONGLY_PAID, due=self._shares(table, due[number]))
            yield {
                "cells": [
                    self._say(_SIDE, number=number) if number else self._say(_MAIN),
                    " + ".join(f"{names(seat) or self._say(_DEAD)} {self._chips(n)}" for seat, n in layer.items()),
                    self._chips(pile.amount),
                    self._chips(rakes[number]),
                    ", ".join(names(seat) for seat in pile.eligible),
                ],
                "paid": self._shares(table, paid[number]),
                "wrong": None if paid[number] == due[number] else owed,
            }

    def _shares(self, table: Table, shares: Counter[int]) -> str:
        return ", ".join(f"{table.seats.player(seat)} {self._chips(chips)}" for seat, chips in shares.items()) or "-"


def _layers(table: Table) -> Iterator[dict[int, int]]:
    """For each pot, what each seat put into it, and under seat 0 the dead chips."""
    left = {seat: table.pot.put(seat) for seat in table.turn.dealt_in if table.pot.put(seat) > 0}
    dead = table.pot.dead
    for pile in table.pot.pots():
        # A pot is cut at the one height at which the chips still left add up to it.
        heights = [0, *sorted(left.values())]
        height = next((h for h in heights if sum(min(h, n) for n in left.values()) >= pile.amount - dead), heights[-1])
        yield {seat: min(height, chips) for seat, chips in left.items() if height} | ({0: dead} if dead else {})
        left, dead = {seat: chips - height for seat, chips in left.items() if chips > height}, 0


def _stage_of(event: Event, following: Sequence[Event]) -> str | None:
    """The stage that this event opens, if any. A burn belongs to the street that it comes before."""
    if isinstance(event, CardBurned) and following:
        event = following[0]
    return event.street if isinstance(event, BoardDealt) else "payout" if isinstance(event, _PAYMENTS) else None


def _cards_out(table: Table) -> list[str]:
    cards = table.cards
    return [card for card in DECK if cards.seen(card)]


def _with_suits(text: str, cards: Sequence[str], names: Sequence[str] = ()) -> str:
    """`Ts` as `10♠`, which reads the same in both languages. A name that looks like a card is left as it is."""

    def drawn(found: re.Match[str]) -> str:
        card = found[0]
        if card not in cards or any(card in name.split() for name in names):
            return card
        return card[0].replace("T", "10") + "♣♦♥♠"["cdhs".index(card[1])]

    return re.sub(r"\b[2-9TJQKA][cdhs]\b", drawn, text)
