"""Reads Poker Hand History files: `.phh` holds one hand, `.phhs` several."""

import re
from decimal import Decimal, InvalidOperation
from math import isinf, isnan
from typing import Any, Final

import msgspec
import rtoml

from tallador.audit.formats.source import MAX_LINE, MAX_STEPS, Lines, too_long
from tallador.audit.formats.values import OTHER_GAME, cards_in, chips, scale_of, seated
from tallador.audit.record import HandRecord, Kind, Player, Records, Step, Unreadable, Unsupported
from tallador.events.limits import MAX_CHIPS, MAX_RUNS, MAX_SCALE, MAX_SEATS
from tallador.events.terms import Terms
from tallador.events.words import Text
from tallador.rules.rulebooks import RULEBOOKS

Number = int | Decimal

_HEADER: Final = re.compile(r"""\s*\[\s*["']?([\w -]{1,40})["']?\s*\]\s*(#.*)?$""")
_TOML_LINE: Final = re.compile(r"line (\d+)")
_PLAIN_MOVES: Final[dict[str, Kind]] = {"f": "fold", "cc": "check_or_call", "sm": "muck"}
_BOUNDLESS: Final = MAX_CHIPS // 10

_NOT_TOML = Text(
    "This is not valid TOML, which PHH is written in ({detail}).", "No es TOML válido, como exige PHH ({detail})."
)
_MISSING = Text("The field {key} is missing.", "Falta el campo {key}.")
_NOT_NUMBERS = Text(
    "The field {key} must list one number for each of the {players} players.",
    "El campo {key} debe tener un número por cada uno de los {players} jugadores.",
)
_BAD_FIELD = Text("The field {key} cannot be {value}.", "El campo {key} no puede ser {value}.")
_BAD_ACTION = Text(
    "Action {index}, {action!r}, is not a hold'em action of this hand.",
    "La acción {index}, {action!r}, no es una acción de hold'em de esta mano.",
)
_NO_BLINDS = Text("a hand with no blinds", "una mano sin ciegas")
_TOO_MANY = Text("a hand of {players} players", "una mano de {players} jugadores")


def read_phh(source: str, lines: Lines) -> Records:
    """Each hand is parsed by itself, so that one bad hand hides no other."""
    number: int | str = 1
    first, size, headed = 1, 0, False
    body: list[str] = []
    for line_number, line in lines:
        header = _HEADER.match(line) if line.lstrip().startswith("[") else None
        if header is None:
            size += len(line) + 1
            if size <= MAX_LINE:
                body.append(line)
            continue
        if headed or any("variant" in each.partition("#")[0] for each in body):
            yield from _hand(source, number, first, body, size)
        label = header[1].strip()
        number = int(label) if label.isascii() and label.isdigit() else label
        first, size, headed, body = line_number, 0, True, [""]
    yield from _hand(source, number, first, body, size)


def _hand(source: str, number: int | str, first: int, body: list[str], size: int) -> Records:
    try:
        if size > MAX_LINE:
            raise too_long()
        try:
            fields = rtoml.loads("\n".join(body))
        except (rtoml.TomlParsingError, ValueError) as error:
            place = _TOML_LINE.search(str(error))
            detail = re.sub(r" at line \d+.*", "", str(error).strip().splitlines()[-1])[:120]
            raise Unreadable(_NOT_TOML.of(detail=detail), first + int(place[1]) - 1 if place else None) from None
        yield _Hand(fields, first, body).record(source, number)
    except Unreadable as problem:
        yield problem.at(source, number, first)


def _number(value: Any) -> Number | None:
    if type(value) is int:
        return value
    return Decimal(repr(value)) if type(value) is float and not isnan(value) and not isinf(value) else None


class _Hand:
    def __init__(self, fields: dict[str, Any], first: int, body: list[str]) -> None:
        self._fields = fields
        self._first = first
        self._body = body
        self._count = 0
        self._scale = 0
        self._seats: list[int] = []

    def _line_of(self, key: str) -> int:
        return self._first + next((n for n, line in enumerate(self._body) if line.lstrip().startswith(key)), 0)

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
        values = self._field(key, list, default)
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
        if variant != "NT":
            raise Unsupported(OTHER_GAME.of(game=variant[:40]))
        count = self._count = len(self._field("starting_stacks", list))
        if count > MAX_SEATS:
            raise Unsupported(OTHER_GAME.of(game=_TOO_MANY.of(players=count)))
        stacks = self._numbers("starting_stacks", boundless=True)
        antes, blinds = self._numbers("antes", [0] * count), self._numbers("blinds_or_straddles")
        actions = self._actions()
        stated = self._stated_terms()
        amounts = [*stacks, *antes, *blinds, *(amount for _, _, amount in actions), _number(self._fields.get("_rake"))]
        self._scale = max(scale_of(amounts), stated.get("scale", 0))
        if self._scale == 1:
            self._scale = 2  # Money has cents, even where no bet shows them.
        players = self._players(stacks)
        terms, small, big, posts = self._forced_bets(players, antes, blinds)
        hand = HandRecord(
            source=source,
            number=number,
            line=self._first,
            terms={"scale": self._scale, "seats": count, "straddle_sets_raise": False, **terms, **stated},
            players=players,
            button=self._seats[-1],
            small=small,
            big=big,
            steps=posts + self._steps(actions),
            end_line=self._line_of("finishing_stacks"),
        )
        self._add_payout(hand)
        self._add_session(hand)
        return hand

    def _stated_terms(self) -> dict[str, Any]:
        if "_terms" not in self._fields:
            return {}
        stated: dict[str, Any] = self._field("_terms", dict)
        try:
            msgspec.convert({"rulebook": "standard", **stated}, Terms)
        except msgspec.ValidationError:
            raise self._bad("_terms") from None
        if not 2 <= stated.get("seats", 2) <= MAX_SEATS:
            raise self._bad("_terms")
        return stated

    def _players(self, stacks: list[Number | None]) -> list[Player]:
        count = self._count
        names = self._field("players", list, [])
        # The hands of a session need the real seats. Otherwise seat 1 is p1.
        self._seats = self._field("seats", list, []) if "_session" in self._fields else []
        self._seats = self._seats or list(range(1, count + 1))
        if len(self._seats) != count or any(type(seat) is not int for seat in self._seats):
            raise self._bad("seats")
        bought = self._numbers("_bought", [0] * count) if "_bought" in self._fields else [0] * count
        players = []
        for place, stack in enumerate(stacks):
            name = str(names[place]) if len(names) == count else f"p{place + 1}"
            held = _BOUNDLESS if stack is None else self._chips(stack, "starting_stacks")
            if not held:
                raise self._bad("starting_stacks")
            players.append(Player(self._seats[place], name, held, self._chips(bought[place], "_bought"), stack is None))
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
        posted = [
            (player, self._chips(max(n, -n), "blinds_or_straddles"), n > 0)
            for player, n in zip(order, blinds, strict=True)
            if n
        ]
        regular = [(player, amount) for player, amount, is_blind in posted if is_blind]
        if not regular:
            raise Unsupported(OTHER_GAME.of(game=_NO_BLINDS))
        min_bet = _number(self._fields.get("min_bet"))
        dead_small = len(regular) == 1 or (
            min_bet is not None and regular[0][1] == min_bet * 10**self._scale < regular[1][1]
        )
        small = None if dead_small else regular[0]
        big, *straddles = regular[0 if dead_small else 1 :]
        terms = {"small_blind": small[1] if small else (big[1] + 1) // 2, "big_blind": big[1]}
        owed: list[tuple[Kind, Player, int]] = [("big", *big)] if small is None else [("small", *small), ("big", *big)]
        owed += [("straddle", *straddle) for straddle in straddles]
        owed += [("live", player, amount) for player, amount, is_blind in posted if not is_blind]
        ante_chips = [self._chips(ante, "antes") for ante in antes]
        if len(set(ante_chips)) == 1:
            owed[:0] = [("ante", player, ante_chips[0]) for player in players if ante_chips[0]]
        else:
            owed += [("table_ante", player, ante) for player, ante in zip(order, ante_chips, strict=True) if ante]
        left = {player.seat: player.stack for player in players}
        line = self._line_of("blinds_or_straddles")
        posts = []
        for kind, player, amount in owed:
            paid = min(amount, left[player.seat])
            left[player.seat] -= paid
            if paid:
                posts.append(Step(kind, player.seat, paid, line=line))
        return terms, None if small is None else small[0].seat, big[0].seat, posts

    def _actions(self) -> list[tuple[int, list[str], Number | None]]:
        actions = self._field("actions", list)
        if len(actions) > MAX_STEPS:
            raise too_long(self._line_of("actions"))
        parsed: list[tuple[int, list[str], Number | None]] = []
        for index, action in enumerate(actions):
            if type(action) is not str:
                raise self._bad_action(index)
            words = action.partition("#")[0].split()
            if len(words) == 3 and words[1] == "cbr":
                parsed.append((index, words, self._amount(words[2], index)))
            elif words:
                parsed.append((index, words, None))
        return parsed

    def _amount(self, word: str, index: int) -> Number:
        if word.isascii() and word.isdigit() and len(word) < 20:
            return int(word)
        try:
            amount = Decimal(word)
        except InvalidOperation:
            raise self._bad_action(index) from None
        if not amount.is_finite() or not -MAX_SCALE * 4 < amount.adjusted() < 20:
            raise self._bad_action(index)
        return amount

    def _bad_action(self, index: int) -> Unreadable:
        action = str(self._fields["actions"][index])
        return Unreadable(_BAD_ACTION.of(index=index, action=action[:60]), self._action_line(action))

    def _action_line(self, action: str) -> int:
        return self._first + next((n for n, line in enumerate(self._body) if action in line), 0)

    def _steps(self, actions: list[tuple[int, list[str], Number | None]]) -> list[Step]:
        seat_of = {f"p{place}": seat for place, seat in enumerate(self._seats, 1)}
        lines = self._lines_of_actions()
        steps = []
        for index, words, amount in actions:
            line = lines[index]
            try:
                if len(words) == 2 and words[1] in _PLAIN_MOVES:
                    steps.append(Step(_PLAIN_MOVES[words[1]], seat_of[words[0]], None, (), index, line))
                elif amount is not None:
                    steps.append(Step("bet_or_raise", seat_of[words[0]], chips(amount, self._scale), (), index, line))
                elif words[:2] == ["d", "dh"] and len(words) > 3:
                    steps.append(Step("hole", seat_of[words[2]], None, cards_in("".join(words[3:])), index, line))
                elif words[:2] == ["d", "db"] and len(words) > 2:
                    steps.append(Step("board", 0, None, cards_in("".join(words[2:])), index, line))
                elif words[1] == "sm":
                    cards = () if words[2] == "-" else cards_in("".join(words[2:]))
                    if len(cards) > 2:
                        raise self._bad_action(index)
                    steps.append(Step("show", seat_of[words[0]], None, cards, index, line))
                else:
                    raise self._bad_action(index)
            except LookupError:
                raise self._bad_action(index) from None
            except Unreadable as problem:
                raise Unreadable(problem.cause, line) from None
        return self._with_runs(steps)

    def _lines_of_actions(self) -> list[int]:
        actions: list[str] = self._fields["actions"]
        place = self._line_of("actions") - self._first
        body, lines, column = self._body, [], 0
        if self._body[place].rstrip().endswith("]"):
            return [self._first + place] * len(actions)
        for action in actions:
            for ahead in range(place, min(place + 20, len(body))):
                found = body[ahead].partition("#")[0].find(action.partition("#")[0], column if ahead == place else 0)
                if found >= 0:
                    place, column = ahead, found + 1
                    break
            lines.append(self._first + place)
        return lines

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
        fields, unit = self._fields, 10**self._scale
        if "finishing_stacks" in fields:
            stacks = self._numbers("finishing_stacks", boundless=True)
            if any(abs(stack) * unit > MAX_CHIPS * MAX_SEATS for stack in stacks if stack is not None):
                raise self._bad("finishing_stacks")
            if None not in stacks and not any(player.boundless for player in hand.players):
                hand.finishing_stacks = {seat: Decimal(n) * unit for seat, n in zip(self._seats, stacks, strict=True)}
        if "_rake" in fields:
            rake = _number(fields["_rake"])
            if rake is None:
                raise self._bad("_rake")
            hand.rake = self._chips(rake, "_rake")
        if "_cash_outs" in fields:
            deals = zip(self._seats, self._numbers("_cash_outs"), strict=True)
            hand.cash_outs = {seat: self._chips(abs(n), "_cash_outs") * (1 if n > 0 else -1) for seat, n in deals if n}

    def _add_session(self, hand: HandRecord) -> None:
        hand.rulebook = self._field("_rulebook", str, "standard")
        if hand.rulebook not in RULEBOOKS:
            raise self._bad("_rulebook")
        if "_session" not in self._fields:
            return
        hand.session = str(self._fields["_session"])
        hand.button = self._field("_button", int, hand.button)
        hand.at, hand.opened_at = self._field("_at", int, None), 0
        hand.gaps_likely = self._field("_after_gap", bool, False)
        if not 1 <= hand.button <= MAX_SEATS or not 0 <= (hand.at or 0) < 2**50:
            raise self._bad("_at" if 1 <= hand.button <= MAX_SEATS else "_button")
        try:
            waiting = msgspec.convert(self._field("_waiting", list, []), list[tuple[int, str, float]])
        except msgspec.ValidationError:
            raise self._bad("_waiting") from None
        hand.waiting = [Player(seat, name, self._chips(_number(n) or 0, "_waiting")) for seat, name, n in waiting]
        everyone = seated([*hand.players, *hand.waiting])
        top = max(player.seat for player in everyone)
        if "seats" not in self._fields.get("_terms", {}) or hand.terms["seats"] < top:
            hand.terms["seats"] = MAX_SEATS
