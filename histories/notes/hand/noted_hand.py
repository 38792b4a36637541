"""One hand of notes, from its statements."""

import re
from typing import Final

from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand import occasion, sorting
from tallador.histories.notes.hand.betting import Betting
from tallador.histories.notes.hand.doubts import Doubts, at_its_line, in_units
from tallador.histories.notes.hand.kinds import PLAY
from tallador.histories.notes.hand.noted_table import NotedTable
from tallador.histories.notes.hand.order import first_move
from tallador.histories.notes.hand.story import Story
from tallador.histories.notes.language.statement import Span, Statement
from tallador.histories.notes.play.earlier_play import make_up_the_start
from tallador.histories.notes.play.play import NotedPlay
from tallador.histories.notes.seating.blinds import place_blinds
from tallador.histories.notes.seating.lineup import Lineup
from tallador.histories.notes.seating.listed_table import ListedTable
from tallador.histories.notes.seating.seats import PLACES, Seating, index_of
from tallador.histories.notes.seating.stacks import fill_in_stacks
from tallador.histories.record import POSTS, HandRecord, Player, Unread, Unreadable
from tallador.histories.record_builder import number_steps
from tallador.projections.seat_order import clockwise, in_order, right_of

_ENDS_THE_HEAD: Final = PLAY | {"ruled", "end"}
_OF_THE_TABLE: Final = frozenset(
    ("stack", "empty", "name", "join", "leave", "gone", "role", "buy", "wait", "fee", "small", "big")
)


class NotedHand:
    def __init__(self, table: NotedTable, source: str, place: int, block: list[Statement]) -> None:
        self._table, self._doubts = table, Doubts()
        self._blinds_assumed = False
        self._occasion = [said for said in block if said.kind in occasion.KINDS]
        block = [said for said in block if said.kind not in occasion.KINDS]
        self._take_block(block)
        heading = next((said.text for said in block if said.kind == "hand"), "")
        numbered = re.match(r"(?:n(?:ro|o|um)?\.? ?[º°]?|#)? ?([0-9]{1,15})(?![0-9:/])", heading)
        self._numbered = numbered is not None
        self.number = int(numbered[1]) if numbered else place
        self._first = next((said.span for said in block if said.kind not in ("idle", "rule", "end")), Span(1, "", 0, 0))
        self.line = self._first.line
        self._hand = HandRecord(
            source=source, number=self.number, line=self.line, terms={}, players=[], steps=[],
            button=None, small=None, big=None, typed=True, shows_listed_late=True,
        )  # fmt: skip

    def _take_block(self, block: list[Statement]) -> None:
        first = next(
            (n for n, said in enumerate(block) if said.kind in _ENDS_THE_HEAD and not said.mood),
            len(block),
        )
        self._block, self._head = block, [said for said in block[:first] if not said.mood]

    def record(self) -> HandRecord | Unread:
        hand, doubts = self._hand, self._doubts
        try:
            self._read()
        except Unreadable as problem:
            for said in self._block:  # These come first, since they may be why the rest does not fit.
                if said.kind == "doubt":
                    doubts.not_understood(said)
            doubts.ask(self._first._replace(start=0, end=0), problem)
        if self._blinds_assumed:
            self._table.settings.amounts.clear()
        if not doubts.questions:
            hand.assumed, hand.ignored, hand.claims = tuple(doubts.assumed), doubts.ignored, tuple(doubts.claims)
            hand.questions_if_clean = tuple(doubts.if_clean)
            return hand
        first = doubts.questions[0]
        misread = [each for each in doubts.questions if each.words.text is ask.NOT_UNDERSTOOD]
        first = misread[0] if misread else first
        questions = tuple(sorted(doubts.questions, key=lambda each: each.line or 0))
        return Unread(hand.source, self.number, first.line, first.words, "unreadable", questions, doubts.ignored)

    def _read(self) -> None:
        hand, table, doubts = self._hand, self._table, self._doubts
        self._take_block(sorting.tidied(self._block, doubts, table.listed))
        table.take_settings(hand, self._block, self._head, self.number if self._numbered else None)
        self._take_occasion()
        big_blind = table.settings.amounts.get("big_blind", 0)
        self._take_block(sorting.with_roles_read(self._block, big_blind))
        opened = any(said.kind in PLAY or said.kind in ("hand", "role") for said in self._block)
        if table.begun and not opened and any(said.kind == "stack" for said in self._block):
            raise Unreadable(ask.WHICH_STACKS.of())
        listed = sorting.lists_everyone(self._block, self._head, table.listed)
        literal = listed and not sorting.is_a_story(self._block)
        table.listed = listed
        hand.one_incident = not listed and not any(said.kind in ("several", "ruled") for said in self._block)
        listed_table = ListedTable(table, hand, self._head)
        if listed:
            listed_table.seat()
        else:
            self._seat_from_the_story()
        if not listed and "big_blind" not in table.settings.amounts and (blinds := sorting.any_blinds(self._block)):
            table.settings.amounts.update(small_blind=blinds // 2, big_blind=blinds)
            self._blinds_assumed = True
            doubts.assume("pot", ask.ANY_BLINDS.of(small=in_units(blinds // 2), big=in_units(blinds)))
        place_blinds(hand, table, self._head)
        if not literal:
            sorting.read_as_a_story(self._block, table.settings.amounts["big_blind"], doubts)
        play = self._play(literal, listed)
        if listed:
            listed_table.check_no_stray_player()
        for seat in play.leaving:
            table.seating.leave(seat)
        if not doubts.questions:
            number_steps(hand.steps)
            table.give_terms(hand)
            table.occasion.give(self._occasion, hand)

    def _take_occasion(self) -> None:
        table, told = self._table, self._occasion
        leans = table.listed and not any(said.kind == "stack" for said in self._head)  # On the stacks of the last.
        table.sessions += table.occasion.take_date(told, self._hand, self._doubts, may_be_new=not leans)
        last_move = max((said.line for said in self._block if said.kind in PLAY), default=self.line)
        self._hand.dealer = table.occasion.take_dealer(told, last_move)

    def _seat_from_the_story(self) -> None:
        hand, table = self._hand, self._table
        table.seating = seating = Seating()
        table.sessions += 1
        seating.begins_later = sorting.begins_later(self._block)
        if not sorting.says_who_played(self._block):
            raise Unreadable(ask.NO_PLAYERS.of())
        posted = {said.text: said.amount for said in self._block if said.kind == "role" and said.amount}
        if posted.get("big") and "big_blind" not in table.settings.amounts:
            table.settings.amounts.update(
                {f"{blind}_blind": posted[blind] or 0 for blind in ("small", "big") if blind in posted}
            )
        if (bet := sorting.bare_bet(self._block)) is not None:
            bet.kind = "bet"
            meaning = ask.BETS.of(name=bet.who[0].text, amount=in_units(bet.amount))
            self._doubts.assume("wording", ask.TAKEN_AS.of(text=bet.span.text, meaning=meaning), bet.line)
        hand.button = Lineup(self._block, self._doubts, seating.begins_later).seat(seating)
        stacks: dict[int, int] = {}
        self._head = [
            said for said in self._block[: first_move(self._block)] if not said.mood and said.kind in _OF_THE_TABLE
        ]
        stated = [said for said in self._block if said.kind == "stack" and said.who and not said.mood]
        self._head += [said for said in stated if said.way == "start" or said.who[0].group]
        for said in sorted(self._head, key=lambda said: not (said.who and said.who[0].group)):
            for who in said.who if said.kind == "stack" and said.amount and not said.loose else ():
                with at_its_line(said):
                    stacks |= dict.fromkeys(seating.names if who.group else [seating.seat_of(who)], said.amount or 0)
        self._head = [said for said in self._head if said.kind in ("stack", "name", "role")]
        hand.players = [
            Player(seat, name, stacks.get(seat, 0), boundless=seat not in stacks)
            for seat, name in sorted(seating.names.items())
        ]

    def _play(self, literal: bool, listed: bool) -> NotedPlay:
        hand, seating, settings = self._hand, self._table.seating, self._table.settings
        seats = in_order(player.seat for player in hand.players)
        before = (
            hand.button if hand.button is not None else right_of(seats, hand.small or right_of(seats, hand.big or 0))
        )
        ring = list(clockwise(seats, before))
        seating.places = {
            place: ring[n] for place in PLACES if (n := index_of(place, len(ring))) is not None and 0 <= n < len(ring)
        }
        seating.unstacked = {player.seat for player in hand.players if player.boundless}
        betting = Betting(
            ring, {each.seat: each.stack for each in hand.players if not (each.boundless or each.carried)}
        )
        blinds = (settings.amounts["small_blind"], settings.amounts["big_blind"])
        taken = {id(said) for said in self._head if said.kind in _OF_THE_TABLE or (listed and said.kind in POSTS)}
        block = [said for said in self._block if id(said) not in taken]
        story = Story(hand, seating, self._doubts, block, literal or hand.button is None, blinds[1], betting)
        posted = len(hand.steps)
        if seating.begins_later:
            betting.live = live = sorting.still_in(story)
        else:
            small, big = (hand.small, hand.big) if hand.big else (seating.places["small"], seating.places["big"])
            for seat, blind in zip((small, big), blinds, strict=True):
                if seat:
                    betting.post(seat, blind)
            for step in hand.steps:
                if step.kind == "straddle":
                    betting.post(step.seat, step.amount or 2 * betting.bet)
        play = NotedPlay(story)
        play.read()
        play.payout.finish(bool(settings.rake_basis_points))
        if seating.begins_later:
            make_up_the_start(story, settings, play.payout, live, posted)
        else:
            play.payout.check_it_adds_up(betting.pot, settings.rake_basis_points)
        fill_in_stacks(story)
        return play
