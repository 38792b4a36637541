"""The dealer loop: plays one whole session through `decide`, and commits it a hand at a time."""

from collections.abc import Mapping
from typing import Any, Final

from tallador.events.chain import Chain, Commit, derived_salt
from tallador.events.errors import BadInput, TalladorError
from tallador.events.words import Phrase, Text
from tallador.projections.table import Table
from tallador.rules import commands
from tallador.rules.blinds import post_owed
from tallador.rules.citation import Refused
from tallador.rules.clock import end_due
from tallador.rules.commands import Act, Command
from tallador.rules.dealing import cards_on, deal_order, next_street
from tallador.rules.decide import decide
from tallador.rules.options import Options
from tallador.rules.procedure import next_step
from tallador.rules.ranking import rank
from tallador.rules.ruling import Ruling
from tallador.rules.seating import free_seats
from tallador.rules.showdown import must_show, next_to_show
from tallador.simulator.chance import BOARD_FROM, one_of, shuffled, stream
from tallador.simulator.guests import HOUR, Guest
from tallador.simulator.settings import Recipe
from tallador.simulator.spot import Spot
from tallador.simulator.styles import STYLES, Style

_BOARD_MS: Final = 4000
_SHOW_MS: Final = 2000
_PAY_MS: Final = 7000
_BURN_AT: Final = {"flop": BOARD_FROM, "turn": BOARD_FROM + 4, "river": BOARD_FROM + 6}
_MOVES: Final = ("fold", "check", "call", "bet", "raise")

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
    def __init__(self, recipe: Recipe, styles: Mapping[str, Style] = STYLES) -> None:
        self.recipe = recipe
        self.table = Table()
        self.commits: list[Commit] = []
        self.guests: list[Guest] = []  # All who came.
        self._styles = styles
        self._settings = recipe.settings
        self._secret = recipe.fingerprint
        self._chain = Chain(recipe.session_id)
        self._at = 0
        self._in_seat: dict[int, Guest] = {}
        self._cards = stream(recipe.seed, recipe.index, "cards")
        self._pace = stream(recipe.seed, recipe.index, "pace")
        self._door = stream(recipe.seed, recipe.index, "arrivals")
        self._move_ms = int(recipe.settings.move_seconds * 1000)
        self._quiet = self._door() < recipe.settings.quiet_nights

    def play(self) -> None:
        table = self.table
        self._give(commands.OpenSession(self.recipe.terms, self.recipe.origin))
        self._commit()
        for _ in range(self._settings.players):
            self._seat_a_guest()
        self._give(commands.DrawButton(one_of(table.seats.occupied, self._door())))
        while end_due(table) is None and len(table.seats.occupied) > 1:
            began = self._at
            self._play_hand()
            self._commit()
            self._between_hands(self._at - began)
        self._give(commands.EndSession())
        self._commit()

    def _attempt(self, command: Command) -> Ruling | None:
        table = self.table
        outcome = decide(table, command, self._at)
        if isinstance(outcome, Ruling):
            return outcome
        for event in outcome:
            table.apply(event)
        return None

    def _give(self, command: Command) -> None:
        refusal = self._attempt(command)
        if refusal is not None:
            raise Refused(refusal, self.recipe.terms)

    def _commit(self) -> None:
        version = self._chain.version
        self.commits.append(self._chain.commit(self.table.log[version:], derived_salt(self._secret, version + 1)))

    # A hand

    def _play_hand(self) -> None:
        table = self.table
        deck = shuffled(self._cards)
        self._give(commands.StartHand())
        while table.turn.in_hand:
            step = next_step(table)
            if step == "move":
                self._ask_for_a_move(table.turn.queue[0])
            elif step == "post":
                self._give(post_owed(table) or commands.Tick())
            elif step == "board":
                self._deal_board(deck)
            elif step == "deal":
                self._deal_hole_cards(deck)
            elif step == "return":
                seat, chips = table.pot.unmatched()
                self._give(commands.ReturnBet(seat, chips))
            elif step == "show":
                self._show_or_muck(next_to_show(table) or 0)
            else:
                self._at += _PAY_MS
                self._give(commands.PayPot())

    def _deal_hole_cards(self, deck: list[str]) -> None:
        order = deal_order(self.table)
        players = len(order) // 2
        self._at += int(self._settings.deal_seconds * 1000)
        cards = [deck[2 * seat - (2 if place < players else 1)] for place, seat in enumerate(order)]
        self._give(commands.DealHoleCards(tuple(cards)))

    def _deal_board(self, deck: list[str]) -> None:
        street = next_street(self.table)
        burn = _BURN_AT[street]
        self._at += _BOARD_MS
        self._give(commands.DealBoard(tuple(deck[burn + 1 : burn + 1 + cards_on(street)]), deck[burn]))

    def _show_or_muck(self, seat: int) -> None:
        table = self.table
        self._at += _SHOW_MS
        beaten = bool(table.cards.shown) and not must_show(table, seat) and self._beaten(seat)
        self._give(commands.Muck(seat) if beaten else commands.Show(seat))

    def _beaten(self, seat: int) -> bool:
        """By a hand on the table that can win every pot this seat can."""
        cards, put = self.table.cards, self.table.pot.put
        mine = rank([*cards.hole(seat), *cards.boards[0]]) or 0
        for other in cards.shown:
            if put[other] >= put[seat] and (rank([*cards.hole(other), *cards.boards[0]]) or mine) < mine:
                return True
        return False

    def _ask_for_a_move(self, seat: int) -> None:
        table = self.table
        options = Options(table, seat)
        guest = self._in_seat[seat]
        if guest.hands_away:
            self._give(Act(seat, options.moves[-1]))
            return
        try:
            choice: Any = guest.strategy(Spot(table, options, guest.random))
        except (Exception, SystemExit) as error:
            raise self._blame(guest, seat, _RAISED.of(error=repr(error))) from error
        move, to = choice if type(choice) is tuple and len(choice) == 2 else (choice, None)
        if move not in _MOVES or not (to is None or type(to) is int):
            raise self._blame(guest, seat, _NO_MOVE.of(answer=repr(choice)[:200]))
        # Most moves are quick and a few are long. A fold takes half the time.
        wait = self._pace()
        self._at += int(self._move_ms * (0.4 + 1.8 * wait * wait)) // (2 if move == "fold" else 1)
        refusal = self._attempt(Act(seat, move, to))
        if refusal is not None:
            cause = Phrase(refusal.message.text, refusal.numbers)
            raise self._blame(guest, seat, _ILLEGAL.of(refusal=cause, rule=refusal.rule))

    def _blame(self, guest: Guest, seat: int, cause: Phrase) -> TalladorError:
        where = {"seed": self.recipe.seed, "index": self.recipe.index, "hand": self.table.clock.hand, "seat": seat}
        return BadInput(_PLAYER_FAILED.of(style=guest.style, cause=cause, **where))

    # Between hands

    def _between_hands(self, elapsed: int) -> None:
        table, settings = self.table, self._settings
        if table.clock.extra_hand == "played":
            return
        hours = elapsed / HOUR
        if not settings.steady:
            knock = self._door() < settings.arrivals_per_hour * hours
            if knock and not self._quiet and len(table.seats.occupied) < table.terms.seats:
                self._seat_a_guest()
        for seat in table.seats.without_chips():
            self._rebuy_or_leave(seat)
        if not settings.steady:
            for seat in table.seats.occupied.copy():
                if end_due(table) is None:
                    self._stay_rest_or_go(seat, hours)

    def _seat_a_guest(self) -> None:
        guest = Guest(self.recipe, len(self.guests) + 1, self._styles)
        seat = one_of(free_seats(self.table), guest.seat_draw)
        self._give(commands.SeatPlayer(seat, guest.name, self._purchase(guest, self.table.terms.min_buy_in)))
        self.guests.append(guest)
        self._in_seat[seat] = guest

    def _purchase(self, guest: Guest, least: int) -> int:
        """The guest's usual amount, within the table's limits. Zero if those leave no room."""
        guest.buy_ins_left -= 1
        amount, most = max(guest.purchase, least), self.table.terms.max_buy_in
        if most is not None:
            amount = min(amount, most - self.table.ledger.bought_by(guest.name))
        return amount if amount >= least else 0

    def _rebuy_or_leave(self, seat: int) -> None:
        guest = self._in_seat[seat]
        willing = guest.buy_ins_left > 0 or self._settings.steady
        amount = self._purchase(guest, self.table.terms.min_rebuy) if willing else 0
        self._give(commands.BuyChips(seat, amount) if amount else commands.Leave(seat))

    def _stay_rest_or_go(self, seat: int, hours: float) -> None:
        seats, settings, guest = self.table.seats, self._settings, self._in_seat[seat]
        mood = guest.mood()
        urge = guest.restlessness(seats.stack[seat], len(seats.occupied)) * (2 if self._quiet else 1)
        if guest.hands_away:
            guest.hands_away -= 1
            if not guest.hands_away:
                self._give(commands.EndBreak(seat))
        elif mood < settings.departures_per_hour * urge * hours:
            self._give(commands.Leave(seat))
        elif 1 - mood < settings.breaks_per_hour * hours:
            guest.hands_away = 2 + int(guest.mood() * 4)
            self._give(commands.TakeBreak(seat))
