"""Writes hands as PokerStars text. A last line for Tallador carries what the format has no place for."""

from collections.abc import Iterable, Iterator

import msgspec

from tallador.events import hand as h
from tallador.events.base import Event
from tallador.events.cards import UNKNOWN
from tallador.histories.dates import in_eastern_time
from tallador.histories.extra_fields import extra_fields_of, hand_id, names_of, start_time
from tallador.histories.session_hands import SessionHand
from tallador.histories.stars.hand_names import name_of_hand
from tallador.histories.stars.lines import EXTRA_FIELDS
from tallador.histories.values import written

_ORDINALS = ("FIRST", "SECOND", "THIRD", "FOURTH")


def write_stars(hands: Iterable[SessionHand]) -> Iterator[str]:
    for hand in hands:
        yield "\n".join(_Writer(hand).lines()) + "\n\n\n\n"


def _table_name(hand: SessionHand) -> str:
    return (hand.table or hand.session).replace("'", "\N{RIGHT SINGLE QUOTATION MARK}")


class _Writer:
    def __init__(self, hand: SessionHand) -> None:
        self._hand = hand
        self._names = names_of(hand)
        self._boards: list[list[str]] = [[]]
        self._bet = hand.terms.big_blind
        self._shown: dict[int, str] = {}
        self._folded: list[int] = []

    def _sum(self, chips: int) -> str:
        scale = self._hand.terms.scale
        return "$" * bool(scale) + written(chips, scale)

    def lines(self) -> Iterator[str]:
        hand, terms = self._hand, self._hand.terms
        cap = "" if terms.cap is None else f" - {self._sum(terms.cap)} Cap"
        stakes = f"{self._sum(terms.small_blind)}/{self._sum(terms.big_blind)}{cap}"
        date = f"{in_eastern_time(start_time(hand)):%Y/%m/%d %H:%M:%S} ET"
        yield f"PokerStars Hand #{hand_id(hand)}:  Hold'em No Limit ({stakes}) - {date}"
        yield f"Table '{_table_name(hand)}' {terms.seats}-max Seat #{hand.button.seat} is the button"
        for player in sorted(hand.players, key=lambda player: player.seat):
            yield f"Seat {player.seat}: {self._names[player.seat]} ({self._sum(player.stack)} in chips)"
        yield from self._play()
        yield from self._summary()
        yield EXTRA_FIELDS + msgspec.json.encode(extra_fields_of(hand)).decode()

    def _play(self) -> Iterator[str]:
        """Hands that were turned over for an all-in are listed after the board, as the site does."""
        shows: list[str] = []
        dealt = showdown = False
        for event in self._hand.events:
            if isinstance(event, h.HoleCardDealt) and not dealt:
                dealt = True
                yield "*** HOLE CARDS ***"
                known = {seat: cards for seat, cards in self._hand.holes.items() if cards != (UNKNOWN, UNKNOWN)}
                yield from (f"Dealt to {self._names[seat]} [{' '.join(cards)}]" for seat, cards in known.items())
            line = self._line(event)
            if line is None:
                continue
            if isinstance(event, h.CardsShown):
                shows.append(line)
                continue
            if (shows or isinstance(event, h.CardsMucked)) and not isinstance(event, h.BoardDealt):
                yield from ["*** SHOW DOWN ***"] * (not showdown) + shows
                shows, showdown = [], True
            yield line
        yield from shows

    def _line(self, event: Event) -> str | None:
        if isinstance(event, h.RunsAgreed):
            self._boards = [self._boards[0].copy() for _ in range(event.runs)]
        elif isinstance(event, h.BoardDealt):
            return self._street(event)
        name = self._names.get(getattr(event, "seat", 0))
        if name is None:
            return None
        if isinstance(event, h.BetReturned):
            return f"Uncalled bet ({self._sum(event.amount)}) returned to {name}"
        if isinstance(event, h.PotAwarded):
            return (
                f"{name} collected {self._sum(event.amount)} from {self._pot(event.pot)}" if event.amount > 0 else None
            )
        move = self._move(event)
        return None if move is None else f"{name}: {move}" + " and is all-in" * getattr(event, "all_in", False)

    def _pot(self, number: int) -> str:
        last = max(event.pot for event in self._hand.events if isinstance(event, h.PotAwarded))
        return "pot" if not last else "main pot" if not number else "side pot" + f"-{number}" * (last > 1)

    def _street(self, event: h.BoardDealt) -> str:
        board = self._boards[min(event.run, len(self._boards)) - 1]
        run = f"{_ORDINALS[event.run - 1]} " * (len(self._boards) > 1)
        groups = " ".join(f"[{' '.join(cards)}]" for cards in (board, event.cards) if cards)
        board += event.cards
        self._bet = 0
        return f"*** {run}{event.street.upper()} *** {groups}"

    def _move(self, event: Event) -> str | None:
        if isinstance(event, h.Wager | h.StraddlePosted):
            over, self._bet = max(0, event.to - self._bet), max(self._bet, event.to)
            if isinstance(event, h.StraddlePosted):
                return f"posts straddle {self._sum(event.to)}"
            if isinstance(event, h.Raised):
                return f"raises {self._sum(over)} to {self._sum(event.to)}"
            return f"{'calls' if isinstance(event, h.Called) else 'bets'} {self._sum(event.added)}"
        if isinstance(event, h.Posted):
            small = isinstance(event, h.DeadBlindPosted) or getattr(event, "blind", "") == "small"
            stake = "small blind" if small else "big blind" if event.counts_as == "bet" else "the ante"
            return f"posts {stake} {self._sum(event.amount)}"
        if isinstance(event, h.CardsShown) and event.cards != (UNKNOWN, UNKNOWN):
            self._shown[event.seat] = " ".join(card for card in event.cards if card != UNKNOWN)
            dealt = [each for each in self._hand.events if isinstance(each, h.BoardDealt) and each.run == 1]
            name = name_of_hand(event.cards, [card for each in dealt for card in each.cards])
            return f"shows [{self._shown[event.seat]}] ({name})"
        if isinstance(event, h.Folded):
            self._folded.append(event.seat)
        words: dict[type[Event], str] = {h.Folded: "folds", h.Checked: "checks", h.CardsMucked: "mucks hand"}
        return words.get(type(event))

    def _summary(self) -> Iterator[str]:
        hand = self._hand
        if hand.ended is None:
            return
        paid = hand.by_seat(h.PotAwarded)
        yield "*** SUMMARY ***"
        yield f"Total pot {self._sum(max(0, paid.total() + hand.rake))} | Rake {self._sum(hand.rake)}"
        if len(self._boards) > 1:
            yield "Hand was run twice" if len(self._boards) == 2 else f"Hand was run {len(self._boards)} times"
        for ordinal, board in zip(_ORDINALS, self._boards, strict=False):
            yield from [f"{ordinal} " * (len(self._boards) > 1) + f"Board [{' '.join(board)}]"] * bool(board)
        places = {"button": hand.button.seat, "small blind": hand.button.small, "big blind": hand.button.big}
        for seat, name in self._names.items():
            roles = "".join(f" ({role})" for role, holder in places.items() if holder == seat)
            yield f"Seat {seat}: {name}{roles} {self._outcome(seat, paid[seat])}"

    def _outcome(self, seat: int, won: int) -> str:
        if seat in self._shown:
            return f"showed [{self._shown[seat]}] and " + (f"won ({self._sum(won)})" if won > 0 else "lost")
        return f"collected ({self._sum(won)})" if won > 0 else "folded" if seat in self._folded else "mucked"
