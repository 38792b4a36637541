"""Reads the text histories of PokerStars and GGPoker."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Final

from tallador.events.limits import MAX_SEATS
from tallador.histories.dates import site_date
from tallador.histories.extra_fields import ExtraFields, read_extra_fields, restore
from tallador.histories.record import POSTS, HandRecord, Kind, Player, Records, Step, Unreadable, Unsupported
from tallador.histories.record_builder import (
    SITE_TERMS,
    add_runs,
    in_chips,
    instant,
    millionths,
    number_steps,
    place_blinds,
)
from tallador.histories.source import MAX_STEPS, Lines, too_long
from tallador.histories.stars import lines as words
from tallador.histories.values import BOMB_POT, OTHER_GAME, cards_in, name_in, seated
from tallador.text.words import Text

_LONGEST_LINE: Final = 4_000

_NO_HEADER = Text(
    "These lines are part of a hand whose first line is missing.",
    "Estas líneas son parte de una mano a la que le falta la primera línea.",
)
_NO_BUTTON = Text("The hand does not say which seat is the button.", "La mano no dice qué asiento es el botón.")
_NO_STAKES = Text("The hand does not give its blinds.", "La mano no indica sus ciegas.")
_NOT_SEATED = Text(
    "{text!r} is about a player who is not among the hand's seats.",
    "{text!r} habla de un jugador que no está entre los asientos de la mano.",
)
_CANCELLED = Text("The site cancelled this hand.", "El sitio canceló esta mano.")
_UNKNOWN_LINE = Text("The line {text!r} is not understood.", "No se entiende la línea {text!r}.")


def read_stars(source: str, lines: Lines) -> Records:
    for place, block in enumerate(_blocks(lines), 1):
        try:
            if len(block) > MAX_STEPS:
                raise too_long()
            yield _Hand(source, place, block).record()
        except Unreadable as problem:
            yield problem.at(source, place, block[0][0])


def _blocks(lines: Lines) -> Iterator[list[tuple[int, str]]]:
    """Files that were joined end to end may have a hand's first line on the last one of the hand before."""
    block: list[tuple[int, str]] = []
    has_table = False
    for number, raw in lines:
        line = raw[:_LONGEST_LINE].strip()
        header = words.HEADER.search(line) if words.NAMES_A_SITE.search(line) and not words.CHAT.search(line) else None
        if header is not None and header.start():
            block += [(number, line[: header.start()])] * bool(block)
            line = line[header.start() :]
        is_table = words.TABLE.match(line) is not None
        if header is not None or (is_table and has_table):
            yield from [block] * bool(block)
            block, has_table = [], False
        has_table = has_table or is_table
        if line and (block or header is not None or is_table) and len(block) <= MAX_STEPS:
            block.append((number, line))
    yield from [block] * bool(block)


class _Hand:
    def __init__(self, source: str, place: int, block: list[tuple[int, str]]) -> None:
        self._block = block
        self._line, self._header = block[0]
        self._hand = HandRecord(
            source=source, number=place, line=self._line, terms=dict(SITE_TERMS), players=[], steps=[],
            button=None, small=None, big=None, gaps_likely=True, shows_listed_late=True,
        )  # fmt: skip
        self._seats: dict[str, int] = {}  # The longest name first, since one may start with another.
        self._away: set[int] = set()
        self._holes: dict[int, Step] = {}
        self._later_runs: dict[int, list[Step]] = {}
        self._collected: Counter[int] = Counter()
        self._summed_up: Counter[int] = Counter()
        self._cashed_out: dict[int, int] = {}
        self._withheld: list[int] = []
        self._side_deals: Counter[int] = Counter()
        self._total: int | None = None
        self._in_summary = False
        self._extra_fields: ExtraFields | None = None

    def record(self) -> HandRecord:
        hand = self._hand
        self._read_header()
        for number, text in self._block[1:]:
            self._line = number
            try:
                self._read(text)
            except Unreadable as problem:
                problem.line = problem.line or self._line
                raise
        if hand.button is None or not 1 <= hand.button <= MAX_SEATS:
            raise Unreadable(_NO_BUTTON.of())
        self._deal()
        self._pay()
        extra = self._extra_fields
        if extra is not None:
            hand.small, hand.big = extra.small, extra.big
        place_blinds(hand)
        if words.GG_TOURNAMENT.match(self._header):
            self._keep_level_dealt()
        add_runs(hand.steps, self._later_runs)
        number_steps(hand.steps)
        if extra is not None:
            return restore(in_chips(hand, extra.terms.get("scale", 0), exact=True), extra)
        money = not words.TOURNAMENT.search(self._header) and re.search(r"[$€£¥₹]", self._header)
        return in_chips(hand, 2 if money else 0)

    def _read_header(self) -> None:
        hand, text = self._hand, self._header
        header = words.HEADER.match(text)
        if header is None:
            raise Unreadable(_NO_HEADER.of())
        hand.label, game = header[1], text[header.end() :]
        if not words.NO_LIMIT_HOLDEM.search(game) or words.OTHER_DECK.search(game):
            raise Unsupported(OTHER_GAME.of(game=re.split(r"\(| - ", game)[0].strip()[:60]))
        stakes = list(words.STAKES.finditer(game))
        if not stakes:
            raise Unreadable(_NO_STAKES.of())
        hand.terms.update(small_blind=millionths(stakes[-1][1]), big_blind=millionths(stakes[-1][2]))
        cap = words.CAP.search(game, stakes[-1].start())
        if cap is not None:
            hand.terms["cap"] = millionths(cap[1] or cap[2])
        date = words.DATE.search(game)
        if date is not None:
            first, month, last, *clock = map(int, date.groups()[:6])
            year, day = (first, last) if first > 31 else (last, first)
            hand.at = instant("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}".format(year, month, day, *clock))
            hand.date = None if hand.at is None else site_date(hand.at, date[7] or "")

    def _read(self, text: str) -> None:
        hand = self._hand
        if text.startswith(words.EXTRA_FIELDS + "{"):
            self._extra_fields = read_extra_fields(text.removeprefix(words.EXTRA_FIELDS))
        elif self._in_summary:
            self._summary(text)
        elif text.startswith("***") and (marker := words.MARKER.match(text)):
            self._marker(marker[1].upper(), marker[2])
        elif not hand.steps and (seat := words.SEAT.fullmatch(text)):
            hand.players.append(Player(int(seat[1]), seat[2], millionths(seat[3])))
            self._seats = {each.name: each.seat for each in sorted(hand.players, key=lambda each: -len(each.name))}
            if words.SITS_OUT.search(seat[4]):
                self._away.add(int(seat[1]))
        elif not hand.players:
            self._table(text)
        elif not self._by_a_player(text):
            self._by_the_table(text)

    def _table(self, text: str) -> None:
        table, button = words.TABLE.match(text), words.BUTTON.search(text)
        self._hand.table = self._hand.table or (table and name_in(table[1]))
        if table is not None and not words.FAST_FOLD.search(self._header):
            self._hand.session = table[1]
        if button is not None:
            self._hand.button = int(button[1])

    def _marker(self, name: str, rest: str) -> None:
        if words.BOMB_POT.search(name):
            raise Unsupported(OTHER_GAME.of(game=BOMB_POT))
        if "SUMMARY" in name or "RESUMEN" in name:
            self._in_summary = True
        elif re.search("FLOP|TURN|RIVER", name) and "PRE" not in name:
            groups = words.CARDS.findall(rest)
            if not groups:
                raise Unreadable(_UNKNOWN_LINE.of(text=f"*** {name} ***{rest}"[:80]))
            step = Step("board", cards=cards_in(groups[-1]), line=self._line)
            if len(groups) == 1 and "FLOP" not in name:  # The new card is not always set apart.
                step.cards = step.cards[-1:]
            run = next((run for word, run in words.RUNS.items() if word in name), 1)
            (self._hand.steps if run == 1 else self._later_runs.setdefault(run, [])).append(step)

    def _by_a_player(self, text: str) -> bool:
        for name, seat in self._seats.items():
            if text.startswith(name) and text[len(name) : len(name) + 1] in (":", " "):
                rest = text[len(name) :]
                if rest.startswith(":") and self._play(seat, rest[1:].lstrip()):
                    return True
                if words.CHAT.match(rest) or self._paid(seat, rest.lstrip(": ")):
                    return True
                if words.SITS_OUT.search(rest[:60]):
                    self._away.add(seat)
                    return True
                if rest.startswith(":") and words.HAS_SUM.search(rest) and not words.HARMLESS.search(rest):
                    raise Unreadable(_UNKNOWN_LINE.of(text=text[:80]))
        return False

    def _play(self, seat: int, text: str) -> bool:
        for kind, pattern in words.PLAYS:
            found = pattern.match(text)
            if found is not None:
                self._step(kind, seat, millionths(found[pattern.groups]) if pattern.groups else None, text)
                return True
        both = words.BOTH_BLINDS.match(text)
        if both is not None:
            chips = millionths(both[1])
            live = min(chips, self._hand.terms["big_blind"])
            posts = [Step("dead", seat, chips - live, line=self._line), Step("big", seat, live, line=self._line)]
            self._hand.steps += [post for post in posts if post.amount]
        return both is not None

    def _step(self, kind: Kind, seat: int, amount: int | None, text: str) -> None:
        steps = self._hand.steps
        step = Step(kind, seat, amount, line=self._line)
        cards = words.CARDS.search(text) if amount is None else None
        if kind == "show":
            step.cards = cards_in(cards[1] if cards else text)
        elif cards is not None and seat not in self._holes:
            self._holes[seat] = Step("hole", seat, cards=cards_in(cards[1]), line=self._line)
        if len(step.cards) > 2:
            raise Unreadable(_UNKNOWN_LINE.of(text=text[:80]))
        if kind in ("call", "bet"):
            step.amount, step.added = None, amount
        elif kind == "straddle":  # Given as a total, even from a blind.
            posted = sum(
                each.amount or 0 for each in steps if each.seat == seat and each.kind in ("small", "big", "straddle")
            )
            step.amount = amount if (amount or 0) <= posted else (amount or 0) - posted
        step.all_in = kind not in POSTS and amount is not None and words.ALL_IN.search(text) is not None
        steps.append(step)

    def _paid(self, seat: int, text: str) -> bool:
        if found := words.COLLECTED.match(text):
            self._collected[seat] += millionths(found[1])
        elif found := words.CASHED_OUT.match(text):
            self._cashed_out[seat] = millionths(found[1])
        elif found := words.SIDE_DEAL.match(text):
            self._side_deals[seat] += millionths(found[2]) * (-1 if found[1].lower() == "pay" else 1)
        if found:
            self._hand.end_line = self._hand.end_line or self._line
        return found is not None

    def _by_the_table(self, text: str) -> None:
        hand = self._hand
        if words.CHAT.search(text):
            return
        if dealt := words.DEALT.match(text):
            name = next((name for name in self._seats if dealt[1] == name or dealt[1].startswith(f"{name} [")), None)
            cards = words.CARDS.search(dealt[1], len(name or ""))
            if name is None and cards is not None:
                raise Unreadable(_NOT_SEATED.of(text=text[:80]))
            if name is not None and cards is not None and cards[1].strip():
                self._holes[self._seats[name]] = Step(
                    "hole", self._seats[name], cards=cards_in(cards[1]), line=self._line
                )
        elif returned := words.RETURNED.match(text):
            if returned[2] not in self._seats:
                raise Unreadable(_NOT_SEATED.of(text=text[:80]))
            if chips := millionths(returned[1]):
                hand.steps.append(Step("return", self._seats[returned[2]], chips, line=self._line))
        elif added := words.HOUSE_CHIPS.match(text):
            hand.house_chips += millionths(added[1])
        elif words.CANCELLED.match(text):
            raise Unsupported(_CANCELLED.of())
        elif words.BOMB_POT.search(text):
            raise Unsupported(OTHER_GAME.of(game=BOMB_POT))
        elif any(pattern.match(text.rpartition(": ")[2]) for _, pattern in words.PLAYS) or words.COLLECTED.search(text):
            raise Unreadable(_NOT_SEATED.of(text=text[:80]))
        elif not words.HARMLESS.search(text):
            hand.unchecked = ["lines"]

    def _summary(self, text: str) -> None:
        if total := words.TOTAL.match(text):
            self._total = millionths(total[1])
            drops = words.DROP.findall(text)
            self._hand.rake = sum(map(millionths, drops)) if drops else None
        elif outcome := words.OUTCOME.match(text):
            seat = int(outcome[1])
            name = next((name for name, each in self._seats.items() if each == seat), None)
            if name is None or not outcome[2].startswith(name):
                return
            rest = outcome[2][len(name) :]
            self._summed_up[seat] += sum(map(millionths, words.WON.findall(rest)))
            self._withheld += [seat] * bool(words.NOT_AWARDED.search(rest))
            cards = words.CARDS.search(rest)
            shown = any(step.kind == "show" and step.seat == seat for step in self._hand.steps)
            if cards is not None and not shown and seat not in self._holes:
                self._holes[seat] = Step("hole", seat, cards=cards_in(cards[1]), line=self._line)

    def _deal(self) -> None:
        """A tournament deals cards to those who sit out. A cash game lists them, and does not."""
        hand = self._hand
        active = {step.seat for step in hand.steps} | set(self._holes)
        hand.players = [
            each for each in hand.players if each.seat in active or (each.stack and each.seat not in self._away)
        ]
        seated(hand.players)
        first_move = next((n for n, step in enumerate(hand.steps) if step.kind not in POSTS), len(hand.steps))
        hand.steps[first_move:first_move] = self._holes.values()

    def _keep_level_dealt(self) -> None:
        """GGPoker may head a hand with a level that began after the deal. Then both blinds are lower, and whole."""
        hand = self._hand
        left = {player.seat: player.stack for player in hand.players}
        posted: dict[str, int] = {}
        for step in hand.steps:
            if step.kind in POSTS:
                left[step.seat] -= step.amount or 0
            if step.kind in ("small", "big") and step.amount and left[step.seat] > 0:
                posted[f"{step.kind}_blind"] = step.amount
        lower = len(posted) == 2 and all(chips < hand.terms[blind] for blind, chips in posted.items())
        if lower and posted["small_blind"] <= posted["big_blind"]:
            hand.terms.update(posted)

    def _pay(self) -> None:
        hand = self._hand
        awards = self._collected if self._collected or self._cashed_out else +self._summed_up
        if self._cashed_out:
            self._add_pots_withheld(awards)
        if awards or self._total is not None:
            hand.awards = dict(awards)
        hand.cut_short = hand.awards is None
        hand.cash_outs = {seat: chips for seat, chips in self._side_deals.items() if chips} or None

    def _add_pots_withheld(self, awards: Counter[int]) -> None:
        """Who cashes out is paid by the house, which keeps whatever the hand goes on to win."""
        withheld = {seat: self._summed_up[seat] - awards[seat] for seat in self._cashed_out}
        unstated = [seat for seat in self._withheld if not withheld.get(seat)] or list(withheld) * (len(withheld) == 1)
        left = (self._total or 0) - (self._hand.rake or 0) - awards.total() - sum(withheld.values())
        if len(unstated) == 1 and left > 0 and not withheld.get(unstated[0]):
            withheld[unstated[0]] = left
        for seat, chips in self._cashed_out.items():
            awards[seat] += max(0, withheld[seat])
            self._side_deals[seat] += chips - max(0, withheld[seat])
