"""What notes leave to the table: stacks that carry over, and where the button and the blinds go."""

from msgspec.structs import replace

from tallador.histories.record import HandRecord, Player, Unreadable
from tallador.projections.table import Table
from tallador.rules.commands import Lineup
from tallador.rules.session.button import following, next_lineup
from tallador.text.words import Text

_NOTHING_BEFORE = Text(
    "Give this hand's button and every stack. They cannot be carried over, since the hand before it did not end at "
    "this table.",
    "Indicá el botón y las fichas de todos en esta mano. No se pueden arrastrar, porque la mano anterior no terminó "
    "en esta mesa.",
)
_TOO_FEW_WITH_CHIPS = Text(
    "Fewer than two players have chips for this hand.", "Hay menos de dos jugadores con fichas para esta mano."
)


def check_stands_alone(hand: HandRecord) -> None:
    if hand.button is None or any(player.carried for player in hand.players):
        raise Unreadable(_NOTHING_BEFORE.of())


def still_playing(table: Table, hand: HandRecord) -> list[Player]:
    """Without those who lost everything, where the notes say no more about them."""
    named = {hand.small, hand.big, *[step.seat for step in hand.steps if not step.inferred]}
    players = []
    for player in hand.players:
        if player.carried and table.seats.player(player.seat) != player.name:
            continue
        if not player.carried or player.bought or player.seat in named or table.seats.stack(player.seat) > 0:
            players.append(player)
    if len(players) < 2 or not {hand.small, hand.big} <= {None, *[player.seat for player in players]}:
        raise Unreadable(_TOO_FEW_WITH_CHIPS.of())
    return players


def lineup_of(table: Table, hand: HandRecord, players: list[Player]) -> Lineup:
    """Once everyone is seated. What the record states stands, right or wrong."""
    stacks = {player.seat: table.seats.stack(player.seat) if player.carried else player.stack for player in players}
    seats = sorted(stacks)
    button, small, big = hand.button, hand.small, hand.big
    if hand.typed and table.clock.hand and not hand.gaps_likely:
        due = next_lineup(table)
        named = {small, big, *[step.seat for step in hand.steps if not step.inferred]}
        dealt = [seat for seat in seats if seat in due.seats or seat in named]
        seats = dealt if len(dealt) > 1 else seats
        button = due.button if button is None else button
        if big is None and button == due.button and due.big in seats and (due.small is None or due.small in seats):
            small, big = due.small, due.big
    assert button is not None
    if big is None:
        placed = following(table, tuple(seats), button)
        small, big = placed.small, placed.big
    return Lineup(tuple(seats), tuple([stacks[seat] for seat in seats]), button, small, big)


def as_seated(hand: HandRecord, players: list[Player], lineup: Lineup) -> HandRecord:
    """With what the hand before left filled in, so that it stands alone."""
    stacks = dict(zip(lineup.seats, lineup.stacks, strict=True))
    players = [replace(player, stack=stacks[player.seat], carried=False) for player in players]
    return replace(hand, players=players, button=lineup.button, small=lineup.small, big=lineup.big)
