"""The fields of one PHH hand, as a record."""

from decimal import Decimal
from math import floor, isinf, isnan
from typing import Any, Final

import msgspec

from tallador.events.limits import MAX_CHIPS, MAX_RUNS, MAX_SCALE, MAX_SEATS
from tallador.events.opening.rulebooks import RULEBOOKS
from tallador.histories.phh.actions import lines_of_actions, parse_actions, steps_of
from tallador.histories.phh.occasion import date_in, table_in
from tallador.histories.record import HandRecord, Kind, Player, Step, Unreadable, Unsupported
from tallador.histories.record_builder import NO_BLINDS, SITE_TERMS
from tallador.histories.source import MAX_STEPS, too_long
from tallador.histories.values import OTHER_GAME, cards_in, chips, scale_of, seated
from tallador.text.words import Text

Number = int | Decimal
Owed = tuple[Kind, Player, int]  # A forced bet.

# Anyone may name a field with an underscore. These are Tallador's only where they hold what Tallador would write.
_OWN_FIELDS: Final[dict[str, tuple[type, ...]]] = {
    "_rake": (int, float),
    "_terms": (dict,),
    "_runs": (int,),
    "_bought": (list,),
    "_cash_outs": (list,),
}
_MOST: Final = MAX_CHIPS * MAX_SEATS
_UNITS: Final = [10**scale for scale in range(MAX_SCALE + 1)]
_DUST: Final = Decimal("1e-6")
_BOUNDLESS: Final = MAX_CHIPS // 10

_MISSING = Text("The field {key} is missing.", "Falta el campo {key}.")
_NOT_NUMBERS = Text(
    "The field {key} must list one number for each of the {players} players.",
    "El campo {key} debe tener un número por cada uno de los {players} jugadores.",
)
_BAD_FIELD = Text("The field {key} cannot be {value}.", "El campo {key} no puede ser {value}.")
_TOO_MANY = Text("a hand of {players} players", "una mano de {players} jugadores")


def _seat(player: Player) -> int:
    return player.seat


def _number(value: Any) -> Number | None:
    if type(value) is int:
        return value
    return Decimal(repr(round(value, 9))) if type(value) is float and not isnan(value) and not isinf(value) else None


class Fields:
    def __init__(self, fields: dict[str, Any], first: int, body: list[str]) -> None:
        self._fields = fields
        self._first = first
        self._body = body
        self._count = 0
        self._scale = 0
        self._seats: list[int] = []
        self._ends: list[Any] = []

    def _line_of(self, key: str) -> int:
        for place, line in enumerate(self._body):
            if line.lstrip().startswith(key):
                return self._first + place
        return self._first

    def _field(self, key: str, kind: Any, default: Any = ...) -> Any:
        if key not in self._fields:
            if default is ...:
                raise Unreadable(_MISSING.of(key=key))
            return default
        value = self._fields[key]
        if type(value) is not kind:
            raise self._bad(key)
        return value

    def _bad(self, key: str) -> Unreadable:
        return Unreadable(_BAD_FIELD.of(key=key, value=repr(self._fields.get(key))[:60]), self._line_of(key))

    def _numbers(self, key: str, default: Any = ..., boundless: bool = False) -> list[Any]:
        """One for each player. With `boundless`, None stands for `inf`."""
        values: list[Any] = self._field(key, list, default)
        if len(values) == self._count and not [value for value in values if type(value) is not int]:
            return values
        numbers = [_number(value) for value in values]
        unknown = [value for value, number in zip(values, numbers, strict=True) if number is None]
        if len(numbers) != self._count or any(not boundless or value != float("inf") for value in unknown):
            raise Unreadable(_NOT_NUMBERS.of(key=key, players=self._count), self._line_of(key))
        return numbers

    def _chips(self, amount: Number, key: str) -> int:
        try:
            return chips(amount, self._scale)
        except Unreadable as problem:
            raise Unreadable(problem.cause, self._line_of(key)) from None

    def record(self, source: str, number: int | str) -> HandRecord:
        variant = self._field("variant", str)
        if variant.upper() != "NT":
            raise Unsupported(OTHER_GAME.of(game=variant[:40]))
        foreign = self._drop_foreign_fields()
        count = self._count = len(self._field("starting_stacks", list))
        if count > MAX_SEATS:
            raise Unsupported(OTHER_GAME.of(game=_TOO_MANY.of(players=count)))
        stacks = self._numbers("starting_stacks", boundless=True)
        antes, blinds = self._numbers("antes", [0] * count), self._numbers("blinds_or_straddles")
        written = self._field("actions", list)
        if len(written) > MAX_STEPS:
            raise too_long(self._line_of("actions"))
        lines = lines_of_actions(written, self._body, self._line_of("actions") - self._first, self._first)
        actions = parse_actions(written, lines, count)
        stated = self._stated_terms()
        amounts = [*stacks, *antes, *blinds, *[action[2] for action in actions], _number(self._fields.get("_rake"))]
        self._set_scale(amounts, stacks, stated)
        players = self._players(stacks)
        terms, small, big, posts = self._forced_bets(players, antes, blinds)
        hand = HandRecord(
            source=source,
            number=number,
            line=self._first,
            terms={"seats": count, "straddle_sets_raise": False, **terms, **stated, "scale": self._scale},
            players=players,
            button=self._seats[-1],
            small=small,
            big=big,
            steps=posts + self._with_runs(steps_of(actions, lines, self._seats, self._scale)),
            stops_anywhere=True,
            end_line=self._line_of("finishing_stacks" if "finishing_stacks" in self._fields else "winnings"),
        )
        if foreign:
            hand.unchecked = ["lines"]
        self._add_payout(hand)
        self._add_session(hand)
        return hand

    def _drop_foreign_fields(self) -> bool:
        fields = self._fields
        if "_session" in fields and "_terms" in fields:  # Tallador's own export, where such a field is damage.
            return False
        foreign = [key for key, kinds in _OWN_FIELDS.items() if key in fields and type(fields[key]) not in kinds]
        for key in foreign:
            del fields[key]
        return bool(foreign)

    def _set_scale(self, amounts: list[Number | None], stacks: list[Number | None], stated: dict[str, Any]) -> None:
        """A fraction in the payout alone is a split chip, unless it is what a rake in cents leaves."""
        fields = self._fields
        self._scale = scale_of(amounts)
        if "finishing_stacks" in fields:
            ends = self._ends = self._numbers("finishing_stacks", boundless=True)
            if scale_of(ends) > self._scale and None not in ends + stacks:
                raked = abs(sum(ends, Decimal(0)) - sum(filter(None, stacks), Decimal(0))) > _DUST
                if raked or "currency" in fields or "currency_symbol" in fields:
                    self._scale = max(self._scale, min(2, scale_of(ends)))
        elif "winnings" in fields:
            self._scale = max(self._scale, min(2, scale_of(self._numbers("winnings"))))
        if self._scale == 1 and "scale" not in stated:
            self._scale = 2  # Money has cents, even where no bet shows them.
        self._scale = max(self._scale, stated.get("scale", 0))

    def _stated_terms(self) -> dict[str, Any]:
        if "_terms" not in self._fields:
            return SITE_TERMS | {"seats": self._count} if "venue" in self._fields else {}
        from tallador.histories.extra_fields import checked_terms

        try:
            return checked_terms(self._field("_terms", dict))
        except msgspec.ValidationError:
            raise self._bad("_terms") from None

    def _players(self, stacks: list[Number | None]) -> list[Player]:
        count = self._count
        names = self._field("players", list, [])
        # The hands of a session need the real seats. Otherwise seat 1 is p1.
        self._seats = self._field("seats", list, []) if "_session" in self._fields else []
        self._seats = self._seats or list(range(1, count + 1))
        if len(self._seats) != count or any(type(seat) is not int for seat in self._seats):
            raise self._bad("seats")
        bought = self._numbers("_bought") if "_bought" in self._fields else None
        players = []
        named = len(names) == count
        for place, stack in enumerate(stacks):
            name = str(names[place]) if named else f"p{place + 1}"
            held = _BOUNDLESS if stack is None else self._chips(stack, "starting_stacks")
            if not held:
                raise self._bad("starting_stacks")
            players.append(
                Player(
                    self._seats[place],
                    name,
                    held,
                    0 if bought is None else self._chips(bought[place], "_bought"),
                    stack is None,
                )
            )
        return seated(players)

    def _forced_bets(
        self, players: list[Player], antes: list[Number], blinds: list[Number]
    ) -> tuple[dict[str, Any], int | None, int, list[Step]]:
        """PHH lists nominal amounts in order from the small blind. Heads-up, that is the last player."""
        order = players
        if self._count == 2:
            order = players[::-1]
            if blinds[0] > blinds[1]:  # Some files list them by player instead.
                antes, blinds = antes[::-1], blinds[::-1]
        regular: list[tuple[Player, int]] = []
        live: list[Owed] = []
        for place, blind in enumerate(blinds):
            if blind > 0:
                regular.append((order[place], self._chips(blind, "blinds_or_straddles")))
            elif blind:
                live.append(("live", order[place], self._chips(-blind, "blinds_or_straddles")))
        if not regular:
            raise Unsupported(OTHER_GAME.of(game=NO_BLINDS))
        least = _number(self._fields.get("min_bet"))
        min_bet = 0 if least is None else int(least * _UNITS[self._scale])
        small = None if len(regular) == 1 or regular[0][1] == min_bet < regular[1][1] else regular.pop(0)
        big, big_blind = regular.pop(0)
        owed: list[Owed] = [] if small is None else [("small", small[0], small[1])]
        owed.append(("big", big, big_blind))
        for player, amount in regular:
            owed.append(("straddle", player, amount))
        if big.stack <= big_blind < min_bet <= MAX_CHIPS:  # It is listed as it fell short.
            big_blind = min_bet
        terms = {"small_blind": (big_blind + 1) // 2 if small is None else small[1], "big_blind": big_blind}
        if big_blind < min_bet <= MAX_CHIPS:
            terms["min_bet"] = min_bet
        owed += live
        if any(antes):
            owed = self._with_antes(owed, order, [self._chips(ante, "antes") for ante in antes])
        return terms, None if small is None else small[0].seat, big.seat, self._posts(owed)

    def _with_antes(self, blinds: list[Owed], order: list[Player], antes: list[int]) -> list[Owed]:
        """Everyone's ante comes before the blinds, and one for the whole table after them."""
        if len(set(antes)) == 1:
            kind: Kind = "table_ante" if self._short_ante_wins_all(antes[0], order) else "ante"
            first: list[Owed] = [(kind, player, antes[0]) for player in sorted(order, key=_seat)]
            return first + blinds
        last: list[Owed] = [("table_ante", player, ante) for player, ante in zip(order, antes, strict=True) if ante]
        return blinds + last

    def _short_ante_wins_all(self, ante: int, players: list[Player]) -> bool:
        """Unless antes are trimmed, who is all-in for part of one can win them all. It is moot if that player lost."""
        short = [self._seats.index(player.seat) for player in players if player.stack < ante]
        if not short or self._field("ante_trimming_status", bool, False):
            return False
        paid = self._ends or self._numbers("winnings", [0] * self._count)
        return not any(paid) or any(paid[place] for place in short)

    def _posts(self, owed: list[Owed]) -> list[Step]:
        line = self._line_of("blinds_or_straddles")
        put = [0] * (MAX_SEATS + 1)
        posts = []
        for kind, player, amount in owed:
            seat = player.seat
            paid = min(amount, player.stack - put[seat])
            put[seat] += paid
            if paid:
                posts.append(Step(kind, seat, paid, (), None, line))
        return posts

    def _with_runs(self, steps: list[Step]) -> list[Step]:
        """PHH has no action for running it twice. Tallador's exports say so in `_runs`."""
        runs = self._field("_runs", int, 1)
        if runs == 1:
            return steps
        if not 1 < runs <= MAX_RUNS:
            raise self._bad("_runs")
        moves = [
            place for place, step in enumerate(steps) if step.kind in ("fold", "check_or_call", "bet_or_raise", "hole")
        ]
        after = moves[-1] + 1 if moves else 0
        line = self._line_of("_runs")
        boards = [
            Step("board", cards=cards_in(str(cards)), line=line) for cards in self._field("_more_boards", list, [])[:20]
        ]
        return [*steps[:after], Step("runs", amount=runs, line=line), *steps[after:], *boards]

    def _add_payout(self, hand: HandRecord) -> None:
        fields = self._fields
        if "finishing_stacks" in fields:
            self._add_finishing_stacks(hand)
        elif "winnings" in fields and any(winnings := self._numbers("winnings")):
            won = {
                seat: round(n, self._scale) for seat, n in zip(self._seats, winnings, strict=True) if 0 < n <= MAX_CHIPS
            }
            hand.awards = {seat: self._chips(n, "winnings") for seat, n in won.items()}
        if "_rake" in fields:
            rake = _number(fields["_rake"])
            if rake is None:
                raise self._bad("_rake")
            hand.rake = self._chips(rake, "_rake")
        if "_cash_outs" in fields:
            deals = zip(self._seats, self._numbers("_cash_outs"), strict=True)
            hand.cash_outs = {seat: self._chips(abs(n), "_cash_outs") * (1 if n > 0 else -1) for seat, n in deals if n}

    def _add_finishing_stacks(self, hand: HandRecord) -> None:
        unit: int = _UNITS[self._scale]
        stacks: dict[int, int] = {}
        fractions: dict[int, Decimal] = {}
        for player, stack in zip(hand.players, self._ends, strict=True):
            if stack is None or player.boundless:
                return
            if isinstance(stack, int):
                whole = stack * unit
            else:
                whole = floor(stack * unit)
                if whole != stack * unit:
                    fractions[player.seat] = stack * unit - whole
            if not -_MOST <= whole <= _MOST:
                raise self._bad("finishing_stacks")
            stacks[player.seat] = whole
        hand.finishing_stacks = stacks
        if fractions:
            hand.split_seats, hand.split_chips = tuple(fractions), round(sum(fractions.values(), Decimal(0)))

    def _add_session(self, hand: HandRecord) -> None:
        hand.rulebook = self._field("_rulebook", str, "standard")
        if hand.rulebook not in RULEBOOKS:
            raise self._bad("_rulebook")
        if "_session" not in self._fields:
            hand.date, hand.table = date_in(self._fields), table_in(self._fields)
            return
        hand.session = str(self._fields["_session"])
        hand.button = self._field("_button", int, hand.button)
        hand.at, hand.opened_at = self._field("_at", int, None), 0
        hand.gaps_likely = self._field("_after_gap", bool, False)
        if not 1 <= hand.button <= MAX_SEATS or not 0 <= (hand.at or 0) < 2**50:
            raise self._bad("_at" if 1 <= hand.button <= MAX_SEATS else "_button")
        try:
            waiting = msgspec.convert(self._field("_waiting", list, []), list[tuple[int, str, int | float]])
        except msgspec.ValidationError:
            raise self._bad("_waiting") from None
        hand.waiting = [Player(seat, name, self._chips(_number(n) or 0, "_waiting")) for seat, name, n in waiting]
        try:
            fees = msgspec.convert(self._field("_fees", list, []), list[tuple[int, int | float]])
        except msgspec.ValidationError:
            raise self._bad("_fees") from None
        hand.fees = {seat: self._chips(_number(fee) or 0, "_fees") for seat, fee in fees}
        everyone = seated([*hand.players, *hand.waiting])
        top = max(player.seat for player in everyone)
        if "seats" not in self._fields.get("_terms", {}) or hand.terms["seats"] < top:
            hand.terms["seats"] = MAX_SEATS
        from tallador.histories.extra_fields import Details, restore_details

        try:
            restore_details(hand, msgspec.convert(self._fields.get("_details"), Details | None))
        except msgspec.ValidationError:
            raise self._bad("_details") from None
