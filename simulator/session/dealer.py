"""The dealer loop: plays one hand after another through `decide`, and keeps the simulated time."""

from typing import Final, get_args

from tallador.projections.seat_order import SLOTS
from tallador.projections.table import Table
from tallador.rules import commands
from tallador.rules.citation import Refused
from tallador.rules.commands import Command, Move, Muck, PayPot, StartHand
from tallador.rules.decide import decide
from tallador.rules.hand.blinds import post_owed
from tallador.rules.hand.dealing import cards_on, next_street
from tallador.rules.hand.options import Options
from tallador.rules.hand.showdown import beaten, next_to_show
from tallador.rules.procedure import waiting_for
from tallador.simulator.chance import BOARD_FROM, key_from, shuffled, stream
from tallador.simulator.session.guests import Guest
from tallador.simulator.session.settings import Recipe
from tallador.simulator.session.tally import Tally
from tallador.simulator.spot import offer
from tallador.text.errors import BadInput, TalladorError
from tallador.text.words import Phrase, Text

# As constants, compiled code finds these with no lookup.
Act: Final = commands.Act
DealBoard: Final = commands.DealBoard
DealHoleCards: Final = commands.DealHoleCards
ReturnBet: Final = commands.ReturnBet
Show: Final = commands.Show

_BOARD_MS: Final = 4000
_SHOW_MS: Final = 2000
_PAY_MS: Final = 7000
_BURN_AT: Final = {"flop": BOARD_FROM, "turn": BOARD_FROM + 4, "river": BOARD_FROM + 6}
_MOVES: Final[dict[str, Move]] = {move: move for move in get_args(Move)}

# Commands never change, so those with nothing to fill in are made once.
_START_HAND: Final = StartHand()
_PAY_POT: Final = PayPot()
_FOLDS: Final = [Act(seat, "fold") for seat in range(SLOTS)]
_CHECKS: Final = [Act(seat, "check") for seat in range(SLOTS)]
_CALLS: Final = [Act(seat, "call") for seat in range(SLOTS)]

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
        self._fold_ms = self._move_ms / 2.0

    def show_in(self, guest: Guest) -> None:
        self._guests[guest.seat] = guest
        self.tally.seated(guest.seat, guest.style)

    def guest_at(self, seat: int) -> Guest:
        guest = self._guests[seat]
        assert guest is not None
        return guest

    def give(self, command: Command) -> None:
        outcome = decide(self.table, command, self.at)
        if not isinstance(outcome, list):
            raise Refused(outcome, self.recipe.terms)
        self.table.extend(outcome)

    def play_hand(self) -> None:
        table, turn = self.table, self.table.turn
        deck, luck = shuffled(self._cards), key_from(self._cards())
        self.tally.before_a_hand()
        self.give(_START_HAND)
        while (owed := post_owed(table)) is not None:
            self.give(owed)
        self._deal_hole_cards(deck)
        while turn.in_hand:
            if turn.next_seat:
                self._betting_round(luck)
            step = waiting_for(table)
            if step == "board":
                self._deal_board(deck)
            elif step == "return":
                seat, chips = table.pot.unmatched()
                self.give(ReturnBet(seat, chips))
            elif step == "show":
                self._show_or_muck(next_to_show(table) or 0)
            else:
                self.at += _PAY_MS
                self.tally.before_paying()
                self.give(_PAY_POT)
        self.tally.hand_ended()

    def _deal_hole_cards(self, deck: list[str]) -> None:
        seats = self.table.turn.dealt_in_from(self.table.button.seat or 0)
        self.at += self._deal_ms
        self.give(DealHoleCards(tuple([deck[2 * seat - 2] for seat in seats] + [deck[2 * seat - 1] for seat in seats])))
        self.tally.hole_cards_dealt()

    def _deal_board(self, deck: list[str]) -> None:
        street = next_street(self.table)
        burn = _BURN_AT[street]
        self.at += _BOARD_MS
        self.give(DealBoard(tuple(deck[burn + 1 : burn + 1 + cards_on(street)]), deck[burn]))
        self.tally.board_dealt()

    def _show_or_muck(self, seat: int) -> None:
        table = self.table
        self.at += _SHOW_MS
        self.give(Muck(seat) if beaten(table, seat) else Show(seat))
        self.tally.showed_down(seat)

    def _betting_round(self, luck: int) -> None:
        table, turn, tally, hand = self.table, self.table.turn, self.tally, self.table.clock.hand
        while seat := turn.next_seat:
            options = Options(table, seat)
            guest = self._guests[seat]
            assert guest is not None
            if guest.hands_away:
                self.give(Act(seat, options.moves[-1]))
                continue
            if guest.hand != hand:
                guest.pick_up(hand, table.cards.hole(seat), luck)
            try:
                choice: object = guest.strategy(offer(guest.spot, table, options))
            except (Exception, SystemExit) as error:
                raise self._blame(guest, _RAISED.of(error=repr(error))) from error
            move, to = choice if isinstance(choice, str) else "", 0
            if move == "fold":
                command = _FOLDS[seat]
            elif move == "call":
                command = _CALLS[seat]
            elif move == "check":
                command = _CHECKS[seat]
            else:
                command = self._sized_move(guest, choice)
                move = command.move
                to = 0 if move == "call" else command.to or 0
            # Most moves are quick and a few are long. A fold takes half the time.
            wait = self._pace()
            self.at += int((self._fold_ms if move == "fold" else self._move_ms) * (0.4 + 1.8 * wait * wait))
            outcome = decide(table, command, self.at)
            if not isinstance(outcome, list):
                cause = Phrase(outcome.message.text, outcome.numbers)
                raise self._blame(guest, _ILLEGAL.of(refusal=cause, rule=outcome.rule))
            tally.decisions += 1
            if tally.books_may_differ:
                tally.compare(options, to)
            table.extend(outcome)
            if to or move == "call":
                tally.wagered(options, to)

    def _sized_move(self, guest: Guest, choice: object) -> commands.Act:
        if isinstance(choice, tuple) and len(choice) == 2:
            name, to = choice
            if isinstance(name, str) and type(to) is int and (move := _MOVES.get(name)) is not None:
                return Act(guest.seat, move, to)
        elif isinstance(choice, str) and choice in _MOVES:  # With no total, which the rules will ask for.
            return Act(guest.seat, _MOVES[choice])
        raise self._blame(guest, _NO_MOVE.of(answer=repr(choice)[:200]))

    def _blame(self, guest: Guest, cause: Phrase) -> TalladorError:
        where = {"seed": self.recipe.seed, "index": self.recipe.index, "hand": guest.hand, "seat": guest.seat}
        return BadInput(_PLAYER_FAILED.of(style=guest.style, cause=cause, **where))
