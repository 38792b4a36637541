"""What must hold of any table, after any event."""

from copy import copy

from tallador.events.cards import UNKNOWN
from tallador.projections.seat_order import SLOTS
from tallador.rules.commands import Act
from tallador.rules.decide import judge
from tallador.rules.hand.options import Options

MOVES = ("fold", "check", "call", "bet", "raise")


def chips_are_conserved(table):
    accounts = table.ledger.accounts.values()
    came = sum(account.bought for account in accounts) + table.ledger.cash_outs
    went = sum(account.taken_away for account in accounts) + table.ledger.rake
    stacks = [table.seats.stack(seat) for seat in range(SLOTS)]
    assert came - went == sum(stacks) + table.pot.total
    assert min(stacks) >= 0
    assert sum(pot.amount for pot in table.pot.pots()) == table.pot.total


def no_card_appears_twice(table):
    cards = table.cards
    held = [card for seat in range(SLOTS) for card in cards.dealt_to(seat)]
    out = [card for card in (*held, *cards.burns, *cards.board) if card != UNKNOWN]
    assert len(set(out)) == len(out)


def only_what_is_offered_is_accepted(table):
    seat = table.turn.to_act
    if seat is None:
        return
    options = Options(table, seat)
    edges = {
        0,
        1,
        table.reopen.bet,
        options.least - 1,
        options.least,
        options.least + 1,
        options.most,
        options.most + 1,
    }
    for move in MOVES:
        for to in sorted(edges) if move in ("bet", "raise") else [None]:
            offered = move in options.moves and (to is None or options.least <= to <= options.most)
            assert offered == (not judge(table, Act(seat, move, to), table.clock.now)), (move, to)
    for other in table.turn.dealt_in:
        assert other == seat or judge(table, Act(other, "fold"), table.clock.now)


def state_of(table):
    """Everything that the projections hold, in a form that compares."""
    return [_held(getattr(table, name)) for name in PROJECTIONS]


def _held(value):
    # Read through `dir`, since a compiled class has no `__dict__`.
    if type(value).__module__.startswith("tallador.projections"):
        fields = {name: getattr(value, name) for name in dir(value) if not name.startswith("__")}
        return {name: _held(field) for name, field in fields.items() if not callable(field)}
    if isinstance(value, dict):
        return {key: _held(each) for key, each in value.items()}
    return [_held(each) for each in value] if isinstance(value, list) else copy(value)


PROJECTIONS = ("seats", "button", "cards", "pot", "turn", "reopen", "clock", "ledger", "floor")
