"""Reads stored events back into the commands that would have made them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Final

from tallador.events import floor as f
from tallador.events import hand as h
from tallador.events import session as s
from tallador.events.base import Event
from tallador.rules import commands as c
from tallador.rules.commands import Command, Move, PostKind

MOVES: Final[dict[type[Event], Move]] = {
    h.Folded: "fold",
    h.Checked: "check",
    h.Called: "call",
    h.Bet: "bet",
    h.Raised: "raise",
}
_POSTS: Final[dict[type[Event], PostKind]] = {
    h.AntePosted: "ante",
    h.TableAntePosted: "table_ante",
    h.StraddlePosted: "straddle",
    h.LiveBlindPosted: "live",
    h.DeadBlindPosted: "dead",
}
_SEAT_ONLY: Final[dict[type[Event], Any]] = {
    s.ButtonDrawn: c.DrawButton,
    s.BreakStarted: c.TakeBreak,
    s.BreakEnded: c.EndBreak,
    s.DepartureAnnounced: c.Leave,
    s.PlayerLeft: c.Leave,
    h.CardsMucked: c.Muck,
}
_MOST_EVENTS: Final = 500  # Of one command. Ten pots, run four times and split ten ways, are fewer.

Readback = tuple[Command | None, int]


def post_kind(event: h.Posted) -> PostKind:
    return event.blind if isinstance(event, h.BlindPosted) else _POSTS[type(event)]


def command_at(log: Sequence[Event], index: int) -> Readback:
    """The command whose events start here, and how many they are. None if no command starts with this event."""
    event = log[index]
    if isinstance(event, s.SeatDrawn | s.PlayerSeated):
        return _seating(log[index : index + 4])
    if isinstance(event, h.HoleCardDealt):
        return _deal(log[index : index + _MOST_EVENTS])
    if isinstance(event, h.RakeTaken | h.PotAwarded | h.CashedOut | h.HandEnded):
        return _payment(log[index : index + _MOST_EVENTS])
    if isinstance(event, f.FloorRuled):
        return _remedy(event, log[index + 1 : index + 1 + min(event.events, _MOST_EVENTS)])
    following = log[index + 1] if index + 1 < len(log) else None
    if isinstance(event, h.HandStarted) and isinstance(following, h.ButtonMoved):
        lineup = c.Lineup(event.seats, event.stacks, following.seat, following.small, following.big)
        return c.StartHand(lineup, inferred=event.inferred), 2
    if isinstance(event, h.CardBurned) and isinstance(following, h.BoardDealt):
        return c.DealBoard(following.cards, event.card, inferred=event.inferred), 2
    return _single(event), 1


def _single(event: Any) -> Command | None:
    kind, inferred = type(event), event.inferred
    if kind in MOVES:
        return c.Act(event.seat, MOVES[kind], getattr(event, "to", None), inferred=inferred)
    if kind in _SEAT_ONLY:
        command: Command = _SEAT_ONLY[kind](event.seat, inferred=inferred)
        return command
    match event:
        case h.Posted():
            return c.Post(event.seat, post_kind(event), event.amount, inferred=inferred)
        case h.BoardDealt():
            return c.DealBoard(event.cards, None)
        case h.DeckCommitted():
            return c.CommitDeck(event.commitment)
        case h.BetReturned():
            return c.ReturnBet(event.seat, event.amount, inferred=inferred)
        case h.CardsShown():
            return c.Show(event.seat, event.cards, inferred=inferred)
        case h.RunsAgreed():
            return c.AgreeRuns(event.runs, inferred=inferred)
        case s.SessionOpened():
            return c.OpenSession(event.terms, event.origin, event.opened, event.table)
        case s.DealerChanged():
            return c.ChangeDealer(event.dealer)
        case s.ChipsBought():
            return c.BuyChips(event.seat, event.amount, inferred=inferred)
        case s.StacksCorrected():
            return c.CorrectStacks(event.dispute, event.seats, event.amounts)
        case s.TimeUp():
            return c.Tick()
        case s.SessionEnded():
            return c.EndSession(event.reason, inferred=inferred)
        case f.FloorCalled():
            return c.CallFloor(event.incident, inferred=inferred)
        case f.ErrorNoticed():
            return c.Notice()
        case f.MatterRaised():
            return c.RaiseMatter(event.matter)
        case s.Retracted():
            return c.Retract(event.to_version)
    return None


def _remedy(ruling: f.FloorRuled, events: Sequence[Event]) -> Readback:
    cards: tuple[str, ...] = ()
    for event in events:
        if isinstance(event, f.CardReplaced):
            cards = (event.card,)
        elif isinstance(event, h.BoardDealt) and ruling.remedy == "scramble":
            cards = event.cards
    command = c.ApplyRemedy(ruling.remedy, ruling.to, cards, ruling.by, ruling.why, inferred=ruling.inferred)
    return command, 1 + len(events)


def _seating(events: Sequence[Event]) -> Readback:
    by_lot = isinstance(events[0], s.SeatDrawn)
    seated, *rest = (*events[by_lot:], None, None)
    if not isinstance(seated, s.PlayerSeated):
        return None, 1
    fee = isinstance(rest[0], s.FeePaid)
    purchase = rest[fee]
    chips = 0
    if isinstance(purchase, s.ChipsBought) and (purchase.seat, purchase.at) == (seated.seat, seated.at):
        chips = purchase.amount
    command = c.SeatPlayer(seated.seat, seated.player, chips, by_lot, seated.style, inferred=seated.inferred)
    return command, by_lot + 1 + fee + bool(chips)


def _deal(events: Sequence[Event]) -> Readback:
    dealt = []
    for event in events:
        if not isinstance(event, h.HoleCardDealt):
            break
        dealt.append(event)
    cards, seats = tuple(event.card for event in dealt), tuple(event.seat for event in dealt)
    return c.DealHoleCards(cards, seats, inferred=dealt[0].inferred), len(dealt)


def _payment(events: Sequence[Event]) -> Readback:
    rakes: Counter[int] = Counter()
    awards: Counter[int] = Counter()
    cash_outs: Counter[int] = Counter()
    for count, event in enumerate(events, 1):
        if isinstance(event, h.RakeTaken):
            rakes[min(event.pot, _MOST_EVENTS)] += event.amount
        elif isinstance(event, h.PotAwarded):
            awards[event.seat] += event.amount
        elif isinstance(event, h.CashedOut):
            cash_outs[event.seat] += event.amount
        elif isinstance(event, h.HandEnded):
            rake = tuple(rakes[pot] for pot in range(max(rakes, default=0) + 1))
            return c.PayPot(rake, dict(awards), dict(cash_outs) or None, inferred=events[0].inferred), count
        elif not (isinstance(event, s.FeePaid) and event.half_hour):
            break
    return None, 1
