"""The dealer loop: plays one hand after another through `decide`, and keeps the simulated time."""

from typing import Final, get_args

from tallador.projections.seat_order import SLOTS
from tallador.projections.table import Table
from tallador.rules.citation import Refused
from tallador.rules.commands import (
    Act,
    Command,
    DealBoard,
    DealHoleCards,
    Move,
    Muck,
    PayPot,
    Show,
    StartHand,
)
from tallador.rules.decide import decide
from tallador.rules.hand.options import Options
from tallador.rules.procedure import dealers_command
from tallador.rules.ruling import Ruling
from tallador.simulator.chance import SeatedDeck, key_from, stream
from tallador.simulator.session.guests import Guest
from tallador.simulator.session.settings import Recipe
from tallador.simulator.session.tally import Tally
from tallador.simulator.spot import offer
from tallador.text.errors import BadInput, TalladorError
from tallador.text.words import Phrase, Text

_BOARD_MS: Final = 4000
_SHOW_MS: Final = 2000
_PAY_MS: Final = 7000
_MOVES: Final[dict[str, Move]] = {move: move for move in get_args(Move)}

_PLAYER_FAILED = Text(
    "The player {style} failed in session {index} of seed {seed}, hand {hand}, seat {seat}. {cause}",
    "El jugador {style} falló en la sesión {index} de la semilla {seed}, mano {hand}, asiento {seat}. {cause}",
)
_RAISED = Text("It raised {error}", "Lanzó {error}")
_NO_MOVE = Text(
    'It answered {answer}. A player answers "fold", "check", "call", ("bet", total) or ("raise", total).',
    'Respondió {answer}. Un jugador responde "fold", "check", "call", ("bet", total) o ("raise", total).',
)
_ILLEGAL = Text("{refusal} ({rule})", "{refusal} ({rule})")


class Dealer:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.table = Table()
        self.tally = Tally(self.table, recipe.terms)
        self.at = 0
        self._guests: list[Guest | None] = [None] * SLOTS  # The latest at each seat.
        self._deal_ms = int(recipe.settings.deal_seconds * 1000)
        self._cards = stream(recipe.seed, recipe.index, "cards")
        self._pace = stream(recipe.seed, recipe.index, "pace")
        self._move_ms = recipe.settings.move_seconds * 1000.0

    def show_in(self, guest: Guest) -> None:
        self._guests[guest.seat] = guest
        self.tally.seated(guest.seat, guest.style)

    def guest_at(self, seat: int) -> Guest:
        guest = self._guests[seat]
        assert guest is not None
        return guest

    def give(self, command: Command) -> None:
        outcome = decide(self.table, command, self.at)
        if isinstance(outcome, Ruling):
            raise Refused(outcome, self.recipe.terms)
        self.table.extend(outcome)

    def play_hand(self) -> None:
        table = self.table
        deck, luck = SeatedDeck(self._cards), key_from(self._cards())
        self.tally.before_a_hand()
        self.give(StartHand())
        while table.turn.in_hand:
            command = dealers_command(table, deck)
            if command is None:
                self._take_a_move(self.guest_at(table.turn.queue[0]), luck)
            else:
                pot = table.pot.total
                self.at += self._time_for(command)
                self.give(command)
                self.tally.dealer_did(command, pot)

    def _time_for(self, command: Command) -> int:
        match command:
            case DealHoleCards():
                return self._deal_ms
            case DealBoard():
                return _BOARD_MS
            case Show() | Muck():
                return _SHOW_MS
            case PayPot():
                return _PAY_MS
        return 0

    def _take_a_move(self, guest: Guest, luck: int) -> None:
        table = self.table
        options = Options(table, guest.seat)
        if guest.hand != table.clock.hand:
            guest.pick_up(table.clock.hand, table.cards.hole(guest.seat), luck)
        move = self._ask(guest, options)
        self.at += self._time_to_make(move)
        outcome = decide(table, move, self.at)
        if isinstance(outcome, Ruling):
            cause = Phrase(outcome.message.text, outcome.numbers)
            raise self._blame(guest, _ILLEGAL.of(refusal=cause, rule=outcome.rule))
        self.tally.before_a_move(options, move)
        table.extend(outcome)
        self.tally.after_a_move(options, move)

    def _ask(self, guest: Guest, options: Options) -> Act:
        try:
            choice: object = guest.strategy(offer(guest.spot, self.table, options))
        except (Exception, SystemExit) as error:
            raise self._blame(guest, _RAISED.of(error=repr(error))) from error
        if isinstance(choice, str) and choice in _MOVES:
            return Act(guest.seat, _MOVES[choice])
        if isinstance(choice, tuple) and len(choice) == 2:
            name, to = choice
            if isinstance(name, str) and name in _MOVES and type(to) is int:
                return Act(guest.seat, _MOVES[name], to)
        raise self._blame(guest, _NO_MOVE.of(answer=repr(choice)[:200]))

    def _time_to_make(self, move: Act) -> int:
        """Most moves are quick and a few are long. A fold takes half the time."""
        usual = self._move_ms / 2.0 if move.move == "fold" else self._move_ms
        wait = self._pace()
        return int(usual * (0.4 + 1.8 * wait * wait))

    def _blame(self, guest: Guest, cause: Phrase) -> TalladorError:
        where = {"seed": self.recipe.seed, "index": self.recipe.index, "hand": guest.hand, "seat": guest.seat}
        return BadInput(_PLAYER_FAILED.of(style=guest.style, cause=cause, **where))
