"""One hand of notes, from its statements."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

from tallador.events.incidents import ChipsAndWords
from tallador.events.limits import MAX_SEATS
from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand import settings as notes_settings
from tallador.histories.notes.hand import sorting
from tallador.histories.notes.hand.betting import Betting
from tallador.histories.notes.hand.doubts import Doubts, Unclear, in_units
from tallador.histories.notes.hand.earlier_play import earlier_play
from tallador.histories.notes.hand.kinds import BOARDS, PLAY
from tallador.histories.notes.hand.lineup import Lineup
from tallador.histories.notes.hand.play import NotedPlay
from tallador.histories.notes.hand.seats import PLACES, Seating, index_of
from tallador.histories.notes.hand.settings import CLOCK, Settings
from tallador.histories.notes.hand.story import Story
from tallador.histories.notes.language.statement import Span, Statement
from tallador.histories.record import POSTS, HandRecord, Player, Step, Unread, Unreadable
from tallador.histories.record_builder import UNIT, in_chips, number_steps
from tallador.histories.values import seated
from tallador.projections.seat_order import clockwise, in_order, left_of, right_of
from tallador.text.words import Text

_TWO_BUTTONS = Text(
    "The button is given twice, for different seats.", "El botón se indica dos veces, en asientos distintos."
)
_USUAL_BLINDS: Final = (500, 1000, 2000)
_OF_THE_TABLE: Final = frozenset(
    ("stack", "empty", "name", "join", "leave", "gone", "role", "buy", "wait", "fee", "small", "big")
)


class NotedTable:
    """What one hand of notes leaves to the next."""

    def __init__(self) -> None:
        self.settings = Settings()
        self.seating = Seating()
        self.sessions = 0
        self.begun = False
        self.listed = False  # The hand before listed its players, so the next may lean on it.
        self.number: int | None = None


@contextmanager
def _at(said: Statement) -> Iterator[None]:
    try:
        yield
    except Unreadable as problem:
        problem.line = problem.line or said.line
        raise


class NotedHand:
    def __init__(self, table: NotedTable, source: str, place: int, block: list[Statement]) -> None:
        self._table, self._doubts = table, Doubts()
        self._blinds_assumed = False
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
            (n for n, said in enumerate(block) if (said.kind in PLAY and not said.mood) or said.kind == "end"),
            len(block),
        )
        self._block, self._head = block, [said for said in block[:first] if not said.mood]

    def record(self) -> HandRecord | Unread:
        hand, doubts = self._hand, self._doubts
        try:
            self._read()
        except Unreadable as problem:
            doubts.ask(self._first._replace(start=0, end=0), problem)
            for said in self._block:
                if said.kind == "doubt":
                    doubts.not_understood(said)
        if self._blinds_assumed:
            self._table.settings.amounts.clear()
        if not doubts.questions:
            hand.assumed, hand.ignored, hand.claims = tuple(doubts.assumed), doubts.ignored, tuple(doubts.claims)
            return hand
        first = doubts.questions[0]
        misread = [each for each in doubts.questions if each.words.text is ask.NOT_UNDERSTOOD]
        first = misread[0] if misread else first
        questions = tuple(sorted(doubts.questions, key=lambda each: each.line or 0))
        return Unread(hand.source, self.number, first.line, first.words, "unreadable", questions, doubts.ignored)

    def _read(self) -> None:
        hand, table, doubts = self._hand, self._table, self._doubts
        self._take_block(sorting.tidied(self._block, doubts))
        self._take_settings()
        big_blind = table.settings.amounts.get("big_blind", 0)
        self._take_block(sorting.with_roles_read(self._block, big_blind))
        opened = any(said.kind in PLAY or said.kind in ("hand", "role") for said in self._block)
        if table.begun and not opened and any(said.kind == "stack" for said in self._block):
            raise Unreadable(ask.WHICH_STACKS.of())
        listed = sorting.lists_everyone(self._block, self._head, table.listed)
        literal = listed and not sorting.is_a_story(self._block)
        table.listed = listed
        if listed:
            self._seat_players()
            for said in self._head:
                with _at(said):
                    self._before_the_cards(said)
        else:
            self._seat_from_the_story()
        if not listed and "big_blind" not in table.settings.amounts and (blinds := sorting.any_blinds(self._block)):
            table.settings.amounts.update(small_blind=blinds // 2, big_blind=blinds)
            self._blinds_assumed = True
            doubts.assume("pot", ask.ANY_BLINDS.of(small=in_units(blinds // 2), big=in_units(blinds)))
        self._place_blinds()
        if not literal:
            sorting.read_as_a_story(self._block, table.settings.amounts["big_blind"], doubts)
        play = self._play(literal, listed)
        if listed:
            self._check_no_stray_player()
        for seat in play.leaving:
            table.seating.leave(seat)
        if not doubts.questions:
            number_steps(hand.steps)
            self._with_terms()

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
        hand.button = Lineup(self._block, self._doubts, seating.begins_later).seat(seating)
        stacks: dict[int, int] = {}
        self._head = [
            said
            for said in self._block[: sorting.first_move(self._block)]
            if not said.mood and said.kind in _OF_THE_TABLE
        ]
        self._head += [said for said in self._block if said.kind == "stack" and said.way == "start" and not said.mood]
        for said in sorted(self._head, key=lambda said: not (said.who and said.who[0].group)):
            for who in said.who if said.kind == "stack" and said.amount and not said.loose else ():
                with _at(said):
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
            self._make_up_the_start(story, play, live, posted)
        else:
            play.payout.check_it_adds_up(betting.pot, settings.rake_basis_points)
        self._fill_in_stacks(story)
        return play

    def _make_up_the_start(self, story: Story, play: NotedPlay, live: list[int], place: int) -> None:
        hand, betting, amounts = self._hand, story.betting, self._table.settings.amounts
        pot, paid = play.payout.pot_before, play.payout.paid
        if pot is None and paid is not None and not (self._table.settings.rake_basis_points and hand.rake is None):
            pot = paid - betting.pot
            self._doubts.assume("pot", ask.POT_FROM_PAYMENT.of(), hand.end_line)
        blinds = (amounts["small_blind"], amounts["big_blind"])
        chip = amounts.get("chip", UNIT if blinds[0] % UNIT == 0 else UNIT // 100)
        shown = {step.seat for step in hand.steps if step.kind in ("show", "hole") and step.cards}
        matters = bool(hand.end_line) and (
            len(shown) > 1 or hand.awards is not None or bool(hand.rake) or betting.pots > 1
        )
        made_up = earlier_play(betting.ring, live, blinds, pot, chip) if pot is not None or not matters else None
        if made_up is None and not matters:
            made_up, hand.afterwards = earlier_play(betting.ring, live, blinds, None, chip), []
        if made_up is None:
            raise Unreadable(ask.WHAT_POT.of())
        steps, before = made_up
        for step in steps:
            step.line = self.line
        place = max([place, *[n + 1 for n, step in enumerate(hand.steps) if step.kind == "hole"]])
        hand.steps[place:place] = steps
        for seat in betting.stacks:
            betting.stacks[seat] += before.put[seat]
        street = next(
            (
                said.kind
                for said in reversed(story.block[: sorting.first_move(story.block)])
                if said.kind in BOARDS - {"board"}
            ),
            "river",
        )
        self._doubts.assume(
            "pot",
            ask.EARLIER_PLAY.of(street=street, names=[story.name(seat) for seat in live], pot=in_units(before.pot)),
        )

    def _fill_in_stacks(self, story: Story) -> None:
        """A stack that nothing tells is deep enough for any bet."""
        hand, betting, doubts = self._hand, story.betting, self._doubts
        for kind, seats in story.filled.items():
            doubts.assume("move", ask.MOVES_FILLED[kind].of(names=[story.name(seat) for seat in dict.fromkeys(seats)]))
        for player in hand.players:
            if player.seat in betting.stacks and not player.carried:
                player.stack, player.boundless = betting.stacks[player.seat], False
            if player.seat in story.seating.worked_out:
                doubts.assume("stack", ask.STACK_FROM_PLAY.of(name=player.name, amount=in_units(player.stack)))
        deep = [player for player in hand.players if player.boundless]
        if deep:
            acts = [step.incident for step in hand.steps if isinstance(step.incident, ChipsAndWords)]
            played = sum(step.amount or step.added or step.over or 0 for step in hand.steps) + sum(
                act.pushed + act.more + (act.said_to or 0) for act in acts
            )
            stack = 1000 * story.big_blind
            while stack < 4 * played + max(betting.stacks.values(), default=0):
                stack *= 10
            for player in deep:
                player.stack = stack
            doubts.assume("stack", ask.DEEP_STACKS.of(names=[player.name for player in deep]))

    def _take_settings(self) -> None:
        """Even from a hand that cannot be read, since the hands after it need them."""
        hand, table, settings = self._hand, self._table, self._table.settings
        before = (settings.table, settings.rulebook, settings.opened_at)
        for said in self._block:
            with _at(said):
                if said.kind in notes_settings.KINDS and not said.who and not said.mood:
                    settings.take(said)
                    table.sessions += said.kind == "table" and said.text in ("", "nueva")
                elif said.kind == "rake" and said.text and not said.mood:
                    settings.rate(said.text)
        for said in self._head:
            clock = CLOCK.search(said.text) if said.kind == "hand" else None
            if said.kind == "time" or clock:
                with _at(said):
                    hand.at = settings.time(clock[0] if clock else said.text)
        table.sessions += before != (settings.table, settings.rulebook, settings.opened_at)
        skipped = self._numbered and table.number is not None and self.number != table.number + 1
        hand.gaps_likely = any(said.kind == "gap" for said in self._head)
        table.sessions += skipped and not hand.gaps_likely
        table.number = self.number if self._numbered else None

    def _seat_players(self) -> None:
        hand, seating = self._hand, self._table.seating
        changes = [said for said in self._head if said.kind in ("leave", "gone", "join")]
        roster = [
            said
            for said in self._head
            if said.who and (said.kind in ("stack", "empty", "name") or (said.kind == "wait" and said.amount))
        ]
        if not any(said.kind == "roster" for said in self._head) and not any(said.who[0].group for said in roster):
            roster = [said for said in roster if said.kind != "name"]
        if any(said.kind in ("stack", "name") for said in roster):
            hand.players, follows = seating.relist(roster)
            self._table.sessions += not follows
        else:
            changes += roster
            hand.players = [Player(seat, name, 0, carried=True) for seat, name in seating.names.items()]
        for said in changes:
            with _at(said):
                self._change_seats(said, restated=not all(player.carried for player in hand.players))
        if not hand.players:
            raise Unreadable(ask.NO_PLAYERS.of())
        seated(hand.players)
        hand.empty_seats = seating.empty

    def _change_seats(self, said: Statement, restated: bool) -> None:
        hand, seating = self._hand, self._table.seating
        if said.kind in ("join", "wait"):
            listed = [
                player
                for player in hand.players
                if not player.carried and player.name == (said.who[0].name or said.who[0].text)
            ]
            if listed:
                listed[0].bought = said.amount or 0
            else:
                hand.players.append(seating.join(said))
            return
        for who in said.who:
            seat = seating.seat_of(who, or_empty=True)
            if not (restated and seat in seating.listed):
                seating.leave(seat)
                hand.players = [player for player in hand.players if player.seat != seat]

    def _before_the_cards(self, said: Statement) -> None:
        hand, seating = self._hand, self._table.seating
        if said.kind == "role" and said.text == "button":
            seat = seating.seat_of(said.who[0], or_empty=True)
            if hand.button not in (None, seat):
                raise Unreadable(_TWO_BUTTONS.of())
            hand.button = seat
        elif said.kind in ("small", "big") or (said.kind == "role" and said.text in ("small", "big")):
            blind: Any = said.text or said.kind
            seat = seating.seat_of(said.who[0])
            hand.steps[:] = [step for step in hand.steps if (step.kind, step.seat, step.amount) != (blind, seat, None)]
            if said.amount is not None or not any((step.kind, step.seat) == (blind, seat) for step in hand.steps):
                hand.steps.append(Step(blind, seat, said.amount, line=said.line))
        elif said.kind in POSTS:
            hand.steps += [Step(said.kind, seating.seat_of(who), said.amount, line=said.line) for who in said.who]  # type: ignore[arg-type]
        elif said.kind in ("buy", "wait", "fee"):
            for seat in map(seating.seat_of, said.who):
                player = next(player for player in hand.players + hand.waiting if player.seat == seat)
                if said.kind == "buy":
                    player.bought += said.amount or 0
                elif said.kind == "fee":
                    hand.fees[seat] = said.amount or 0
                elif player in hand.players:
                    hand.players.remove(player)
                    hand.waiting.append(player)

    def _place_blinds(self) -> None:
        """Blinds that the notes do not mention are taken as posted."""
        hand, settings = self._hand, self._table.settings
        seats = in_order(player.seat for player in seated(hand.players))
        small, big = (next((step for step in hand.steps if step.kind == kind), None) for kind in ("small", "big"))
        amounts = settings.amounts
        dead_small = any(said.kind == "no_small" for said in self._head)
        if "big_blind" not in amounts and big is not None and big.amount is not None:
            amounts["big_blind"] = big.amount
        if "small_blind" not in amounts and "big_blind" in amounts:
            amounts["small_blind"] = small.amount if small and small.amount else amounts["big_blind"] // 2
        if "big_blind" not in amounts:
            likely = tuple(ask.BLINDS.of(small=small, big=2 * small) for small in _USUAL_BLINDS)
            raise Unclear(ask.NO_BLINDS.of(), before=likely)
        if hand.button is None:
            hand.button = self._button_by_name(seats, small)
        if small or big or dead_small:
            after = small.seat if small else hand.button
            if after is None and big is None:
                raise self._no_button()
            hand.big = big.seat if big else left_of(seats, after or 0)
            beside = right_of(seats, hand.big)
            unposted = dead_small or (beside == hand.button and len(seats) > 2)
            hand.small = small.seat if small else None if unposted else beside
        implied = [Step("ante", seat, settings.ante, inferred=True) for seat in seats if settings.ante]
        for kind, step in (("small", small), ("big", big)):
            stake: Any = kind
            if step is None:
                implied.append(Step(stake, 0, amounts[f"{kind}_blind"], inferred=True))
            elif step.amount is None:
                step.amount, step.inferred = amounts[f"{kind}_blind"], True
        for step in implied:
            step.line = self.line
        antes = next((n for n, step in enumerate(hand.steps) if step.kind != "ante"), len(hand.steps))
        hand.steps[antes:antes] = implied

    def _button_by_name(self, seats: tuple[int, ...], small: Step | None) -> int | None:
        hand = self._hand
        named = [
            player.seat for player in hand.players if player.name.lower() in ("btn", "bu", "button", "botón", "boton")
        ]
        if named:
            return named[0]
        if self._table.begun and any(player.carried for player in hand.players):
            return None
        if small is not None:
            return small.seat if len(seats) == 2 else right_of(seats, small.seat)
        if not self._table.begun:
            raise self._no_button()
        return None

    def _no_button(self) -> Unclear:
        return Unclear(ask.NO_BUTTON.of(), before=tuple(ask.BUTTON.of(name=each.name) for each in self._hand.players))

    def _check_no_stray_player(self) -> None:
        """A line such as "round 3" reads like a player with 3 chips."""
        roster = [said for said in self._head if said.kind == "stack"]
        lines = [said.line for said in roster]
        acting = {self._hand.button, *(step.seat for step in self._hand.steps if not step.inferred)}
        if max(map(lines.count, lines), default=0) < 3:
            return
        for said in roster:
            seat = next((seat for seat, name in self._table.seating.names.items() if name == said.who[0].name), None)
            if lines.count(said.line) == 1 and seat is not None and seat not in acting and len(said.who[0].name) > 1:
                raise Unreadable(ask.STRAY_PLAYER.of(name=said.who[0].name), said.line)

    def _with_terms(self) -> HandRecord:
        hand, settings = self._hand, self._table.settings
        hand.rulebook, hand.opened_at = settings.rulebook, settings.opened_at
        hand.session = str(self._table.sessions)
        if hand.fees and "seat_fee" not in settings.terms:
            settings.amounts.setdefault("seat_fee", max(hand.fees.values()))
        hand.terms = dict(settings.amounts)
        hand.rake_basis_points = settings.rake_basis_points
        in_chips(hand, settings.terms.get("scale", settings.scale), exact="scale" in settings.terms)
        settings.scale, self._table.begun = hand.terms["scale"], True
        hand.terms = {"seats": MAX_SEATS, **settings.terms, **hand.terms}
        if any(player.seat > hand.terms["seats"] for player in hand.players + hand.waiting):
            hand.terms["seats"] = MAX_SEATS
        return hand
