"""Plays a hand from where it stands to its end, through `decide`, with given cards in place of the unknown ones."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from tallador.events.base import Event
from tallador.events.cards import DECK, UNKNOWN, Street
from tallador.events.hand import BoardDealt, CardsShown
from tallador.projections.retraction import standing
from tallador.projections.table import Table
from tallador.rules.citation import Refused
from tallador.rules.commands import Act, Command, Show
from tallador.rules.decide import decide
from tallador.rules.hand.dealing import cards_on
from tallador.rules.hand.options import Options
from tallador.rules.hand.stage import betting_over
from tallador.rules.messages.dealing import DUPLICATE
from tallador.rules.procedure import dealers_command
from tallador.rules.ruling import Ruling
from tallador.simulator.chance import PersonalDraws
from tallador.simulator.players.styles import STYLES
from tallador.simulator.spot import Spot, offer
from tallador.views.floor_state import seen_to_go
from tallador.whatif.typed_moves import act_for

Hole = tuple[str, str]


class Player(NamedTuple):
    style: str
    key: int  # Of its own draws.


class Position:
    """A table to play on from, as often as is asked."""

    def __init__(self, table: Table, shown_later: Mapping[int, Hole]) -> None:
        self.table = table
        self.seats = table.seats.last_dealt_in
        self.holes = {seat: _hole(table, seat, shown_later) for seat in self.seats}
        self.known = [card for hole in self.holes.values() for card in hole if card != UNKNOWN]
        gone = {*self.known, *seen_to_go(table)}
        self.deck = [card for card in DECK if card not in gone and not table.cards.seen(card)]
        # What stands of the hand is folded once, as far as the first card that has to be filled in.
        events = standing(table.log, table.hand_began - 1)
        whole = list(takewhile(lambda event: not _lacks_cards(event), events))
        self._start, self._rest = Table(table.log[: table.hand_began - 1]), events[len(whole) :]
        self._start.forget()
        self._start.extend(whole)

    @property
    def repeated_card(self) -> Ruling | None:
        cards = [*self.known, *(card for card in self.table.cards.board if card != UNKNOWN)]
        twice = [card for card in cards if cards.count(card) > 1]
        return DUPLICATE.of(card=twice[0]) if twice and self.contested else None

    @property
    def contested(self) -> bool:
        return len(self.table.turn.live) > 1

    @property
    def moves_to_come(self) -> bool:
        return self.contested and (self.table.turn.undealt > 0 or not betting_over(self.table))

    @property
    def countable(self) -> bool:
        """Only one board is left to chance."""
        hands = [card for seat in self.table.turn.live for card in self.holes[seat]]
        all_known = UNKNOWN not in (*hands, *self.table.cards.board)
        return not self.contested or (all_known and not self.moves_to_come and len(self.table.cards.boards) == 1)

    def sample(self, order: Sequence[str], players: Mapping[int, Player]) -> Table:
        """Unknown hole cards come off the bottom of this deck and the board off its top, alike in every branch."""
        left = set(self.deck)
        cards = [card for card in order if card in left]
        holes = {
            seat: (_or_drawn(first, cards), _or_drawn(second, cards)) for seat, (first, second) in self.holes.items()
        }
        return self.play(cards, holes, players)

    def play(self, board: Sequence[str], holes: Mapping[int, Hole], players: Mapping[int, Player]) -> Table:
        table, deck = self._start.copy(), _Deck(iter(board))
        table.extend([_filled_in(event, holes, deck) for event in self._rest])
        draws = {seat: PersonalDraws(player.key) for seat, player in players.items()}
        while table.turn.in_hand:
            command: Command | None = dealers_command(table, deck)
            if command is None:
                seat = table.turn.queue[0]
                command = _move(table, seat, holes[seat], players[seat].style, draws[seat])
            elif isinstance(command, Show):
                command = Show(command.seat, holes[command.seat])
            outcome = decide(table, command, table.clock.now)
            if isinstance(outcome, Ruling):
                raise Refused(outcome, table.terms)
            table.extend(outcome)
        return table


class _Deck:
    """Hole cards and burns go face down. A hand is entered when it is shown, as at a real table."""

    def __init__(self, cards: Iterator[str]) -> None:
        self.cards = cards

    def hole_cards(self, seats: tuple[int, ...]) -> tuple[str, ...]:
        return (UNKNOWN,) * len(seats)

    def burn_and_board(self, street: Street) -> tuple[str, ...]:
        return UNKNOWN, *islice(self.cards, cards_on(street))


def _hole(table: Table, seat: int, shown_later: Mapping[int, Hole]) -> Hole:
    held, shown = table.cards.hole(seat), shown_later.get(seat)
    if shown is None or UNKNOWN not in held or table.turn.undealt > 0:  # After a misdeal those are other cards.
        return held
    return table.cards.with_shown(seat, shown)


def _or_drawn(card: str, deck: list[str]) -> str:
    return deck.pop() if card == UNKNOWN else card


def _lacks_cards(event: Event) -> bool:
    return isinstance(event, BoardDealt | CardsShown) and UNKNOWN in event.cards


def _filled_in(event: Event, holes: Mapping[int, Hole], deck: _Deck) -> Event:
    match event:
        case CardsShown():
            return replace(event, cards=holes[event.seat])
        case BoardDealt():
            return replace(event, cards=tuple(next(deck.cards) if card == UNKNOWN else card for card in event.cards))
    return event


def _move(table: Table, seat: int, hole: Hole, style: str, draws: PersonalDraws) -> Act:
    spot = Spot(table, seat, draws)
    spot.cards = hole
    choice = STYLES[style].strategy(offer(spot, table, Options(table, seat)))
    return act_for(table, seat, choice, None) if isinstance(choice, str) else act_for(table, seat, *choice)
