"""Reads Open Hand History files: one JSON object for each hand, one after another or in a list."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from typing import Any, Final

from tallador.events.limits import MAX_SEATS
from tallador.histories.dates import iso_date
from tallador.histories.extra_fields import read_extra_fields, restore
from tallador.histories.record import MOVES, POSTS, HandRecord, Kind, Player, Records, Step, Unreadable, Unsupported
from tallador.histories.record_builder import SITE_TERMS, UNIT, add_runs, in_chips, instant, number_steps, place_blinds
from tallador.histories.source import MAX_HAND, Lines, too_long
from tallador.histories.values import BOMB_POT, OTHER_GAME, cards_in, name_in, seated
from tallador.text.words import Text

OPENING: Final = re.compile(r'(?<!\\)"ohh"\s*:\s*')
EXTRA_FIELDS: Final = "tallador"
ACTIONS: Final[dict[str, Kind]] = {
    "Fold": "fold",
    "Check": "check",
    "Call": "call",
    "Bet": "bet",
    "Raise": "raise",
    "Post SB": "small",
    "Post BB": "big",
    "Post Ante": "ante",
    "Straddle": "straddle",
    "Post Dead": "dead",
    "Post Extra Blind": "live",
    "Dealt Cards": "hole",
    "Shows Cards": "show",
    "Mucks Cards": "muck",
}
_KINDS: Final = {name.lower(): kind for name, kind in ACTIONS.items()} | {"dealt card": ACTIONS["Dealt Cards"]}
_BESIDE_THE_HAND: Final = ("added chips", "add chips", "sits down", "stands up", "payout", "player adjustment")
_STREETS: Final = ("flop", "turn", "river")
_DECODER: Final = json.JSONDecoder(parse_float=Decimal, parse_constant=str, strict=False)

_NOT_JSON = Text("This hand is not valid JSON ({detail}).", "Esta mano no es JSON válido ({detail}).")
_MISSING = Text("The field {key} is missing.", "Falta el campo {key}.")
_BAD_FIELD = Text("The field {key} cannot be {value}.", "El campo {key} no puede ser {value}.")


def read_ohh(source: str, lines: Lines) -> Records:
    for place, (first, text) in enumerate(_objects(lines), 1):
        try:
            if len(text) > MAX_HAND:
                raise too_long()
            yield _Hand(source, place, first, text).record()
        except Unreadable as problem:
            yield problem.at(source, place, first)


def _objects(lines: Lines) -> Iterator[tuple[int, str]]:
    """From each "ohh" key to the next, so that one bad hand hides no other."""
    first, size = 0, 0
    parts: list[str] = []
    for number, line in lines:
        before, *hands = OPENING.split(line) if '"ohh"' in line else (line,)
        if first and size <= MAX_HAND:
            parts.append(before)
            size += len(before) + 1
        for text in hands:
            if first:
                yield first, "\n".join(parts)
            first, parts, size = number, [text], len(text)
    if first:
        yield first, "\n".join(parts)


def _bad(key: str, value: Any) -> Unreadable:
    shown = type(value).__name__ if isinstance(value, list | dict) else str(value)[:60]
    return Unreadable(_MISSING.of(key=key) if value is None else _BAD_FIELD.of(key=key, value=shown))


def _objects_in(fields: dict[str, Any], key: str, required: bool = False) -> list[dict[str, Any]]:
    value = fields.get(key)
    if value is None and not required:
        return []
    if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
        raise _bad(key, value)
    return value


def _text(fields: dict[str, Any], key: str) -> str:
    value = fields.get(key)
    if isinstance(value, list | dict):
        raise _bad(key, value)
    return "" if value is None else str(value).strip()


def _amount(fields: dict[str, Any], key: str, required: bool = False) -> int:
    """In millionths. Numbers may come as strings, and with the dust that binary fractions leave."""
    written = _text(fields, key)
    if not written and not required:
        return 0
    try:
        amount = Decimal(written)
    except InvalidOperation:
        raise _bad(key, fields.get(key)) from None
    if not amount.is_finite() or amount.adjusted() > 18 or amount < Decimal("-1e-9"):
        raise _bad(key, written)
    if abs(amount * UNIT - round(amount * UNIT)) > Decimal("0.01"):
        raise _bad(key, written)
    return round(amount * UNIT)


def _whole(fields: dict[str, Any], key: str) -> int:
    number, fraction = divmod(_amount(fields, key, required=True), UNIT)
    if fraction:
        raise _bad(key, fields[key])
    return number


def _cards(fields: dict[str, Any]) -> tuple[str, ...]:
    cards = fields.get("cards") or ""
    if isinstance(cards, list) and all(isinstance(card, str) for card in cards):
        cards = "".join(cards)
    if not isinstance(cards, str):
        raise _bad("cards", cards)
    return cards_in(re.sub("[xX]{2}", "??", cards[:100]))


class _Hand:
    def __init__(self, source: str, place: int, first: int, text: str) -> None:
        try:
            fields = _DECODER.raw_decode(text, len(text) - len(text.lstrip()))[0]
        except json.JSONDecodeError as error:
            raise Unreadable(_NOT_JSON.of(detail=error.msg), first + error.lineno - 1) from None
        except (RecursionError, ValueError, ArithmeticError) as error:
            raise Unreadable(_NOT_JSON.of(detail=str(error)[:60])) from None
        if not isinstance(fields, dict):
            raise _bad("ohh", fields)
        self._fields: dict[str, Any] = fields
        self._action_lines = _lines_of(text, first, r'"action"\s*:')
        self._round_lines = _lines_of(text, first, r'"street"\s*:')
        self._hand = HandRecord(
            source=source, number=place, line=first, terms=dict(SITE_TERMS), players=[], steps=[],
            button=None, small=None, big=None, gaps_likely=True, shows_listed_late=True,
            end_line=next(_lines_of(text, first, r'"pots"\s*:'), None),
        )  # fmt: skip
        self._seats: dict[str, int] = {}
        self._later_runs: dict[int, list[Step]] = {}

    def record(self) -> HandRecord:
        hand, fields = self._hand, self._fields
        flags = self._read_table()
        away = self._read_players()
        self._read_rounds()
        active = {step.seat for step in hand.steps}
        self._read_pots()
        # The format lists those who sit out with the rest, and not every writer marks them.
        played_out = hand.awards is not None or any(step.kind == "board" for step in hand.steps)
        idle = {each.seat for each in hand.players if each.seat in away or not each.stack or played_out} - active
        extra = read_extra_fields(fields[EXTRA_FIELDS]) if EXTRA_FIELDS in fields else None
        if extra is None and any(each.stack and each.seat in idle - away for each in hand.players):
            hand.unchecked.append("idle_players")
        hand.players = seated([each for each in hand.players if extra is not None or each.seat not in idle])
        if extra is not None:
            hand.small, hand.big = extra.small, extra.big
        else:
            self._read_listed_cards()
            _name_opening_bets(hand.steps)
        self._read_blinds()
        place_blinds(hand)
        if extra is None and hand.awards is not None:
            self._check_pots(sum(hand.awards.values()) + (hand.rake or 0))
        add_runs(hand.steps, self._later_runs)
        number_steps(hand.steps)
        if extra is not None:
            return restore(in_chips(hand, extra.terms.get("scale", 0), exact=True), extra)
        if "fast" not in flags and _text(fields, "table_name"):
            hand.session = f"{_text(fields, 'site_name')} {_text(fields, 'table_name')}"
        money = (
            _text(fields, "currency").upper() in ("USD", "EUR", "GBP", "CAD") and fields.get("tournament") is not True
        )
        return in_chips(hand, 2 if money else 0)

    def _read_table(self) -> list[str]:
        hand, fields = self._hand, self._fields
        limit, listed = fields.get("bet_limit"), fields.get("flags")
        limit = limit if isinstance(limit, dict) else {}
        game, betting = _text(fields, "game_type"), _text(limit, "bet_type") or "NL"
        if not game:
            raise _bad("game_type", None)
        if re.sub("[^a-z]", "", game.lower()) not in ("holdem", "texasholdem") or betting.upper() != "NL":
            raise Unsupported(OTHER_GAME.of(game=f"{betting} {game}"[:60]))
        flags = [flag.lower() for flag in listed if isinstance(flag, str)] if isinstance(listed, list) else []
        if "bomb_pot" in flags:
            raise Unsupported(OTHER_GAME.of(game=BOMB_POT))
        hand.label = _text(fields, "game_number")[:60] or None
        hand.at = instant(_text(fields, "start_date_utc"))
        hand.date, hand.table = iso_date(_text(fields, "start_date_utc")), name_in(_text(fields, "table_name"))
        hand.button = _whole(fields, "dealer_seat")
        if cap := _amount(limit, "bet_cap"):
            hand.terms["cap"] = cap
        return flags

    def _read_blinds(self) -> None:
        """Where the hand does not state them, they are what was posted."""
        hand, fields = self._hand, self._fields
        stacks = {player.seat: player.stack for player in hand.players}
        for kind in ("big", "small"):
            key = f"{kind}_blind_amount"
            post = next((step for step in hand.steps if step.kind == kind), None)
            if _text(fields, key):
                chips = _amount(fields, key)
            elif post is None:
                chips = hand.terms.get("big_blind", 0)
            else:
                chips = post.amount or 0
                put = sum(step.amount or 0 for step in hand.steps if step.seat == post.seat and step.kind in POSTS)
                if kind == "big" and put >= stacks[post.seat]:  # All-in, so the blind may be more.
                    raise _bad(key, None)
            hand.terms[f"{kind}_blind"] = chips

    def _check_pots(self, paid_out: int) -> None:
        """A pot that no reading of the moves comes to is left for the audit to report."""
        hand, pots = self._hand, self._fields["pots"]
        stated = sum(_amount(pot, "amount") for pot in pots) - hand.house_chips
        if not _settle_wording(hand, stated):
            _settle_wording(hand, paid_out - hand.house_chips)
            if stated > 0 and all(_text(pot, "amount") for pot in pots):
                hand.afterwards = [Step("pot", amount=stated, line=hand.end_line)]

    def _read_players(self) -> set[int]:
        hand, listed = self._hand, _objects_in(self._fields, "players", required=True)
        seats = [_whole(each, "seat") for each in listed]
        from_nought = 0 in seats or (hand.button == 0 and MAX_SEATS not in seats)
        hand.button = (hand.button or 0) + from_nought
        if not 1 <= hand.button <= MAX_SEATS:
            raise _bad("dealer_seat", self._fields["dealer_seat"])
        for each, seat in zip(listed, seats, strict=True):
            if _text(each, "id") in self._seats:
                raise _bad("id", each.get("id"))
            self._seats[_text(each, "id")] = seat + from_nought
            hand.players.append(
                Player(seat + from_nought, _text(each, "name"), _amount(each, "starting_stack", required=True))
            )
        return {self._seats[_text(each, "id")] for each in listed if each.get("is_sitting_out") is True}

    def _seat(self, fields: dict[str, Any]) -> int:
        if _text(fields, "player_id") not in self._seats:
            raise _bad("player_id", fields.get("player_id"))
        return self._seats[_text(fields, "player_id")]

    def _read_rounds(self) -> None:
        """A street that comes again belongs to the next run-out."""
        hand = self._hand
        seen: Counter[str] = Counter()
        for betting in _objects_in(self._fields, "rounds", required=True):
            street, line = _text(betting, "street").lower(), next(self._round_lines, hand.line)
            if street in _STREETS:
                seen[street] += 1
                cards = _cards(betting) or ("??",) * (3 if street == "flop" else 1)
                whole_board = len(cards) == _STREETS.index(street) + 3
                step = Step("board", cards=cards[-1:] if whole_board and street != "flop" else cards, line=line)
                (hand.steps if seen[street] == 1 else self._later_runs.setdefault(seen[street], [])).append(step)
            for action in _objects_in(betting, "actions"):
                line = next(self._action_lines, hand.line)
                try:
                    self._read_action(action, line)
                except Unreadable as problem:
                    raise Unreadable(problem.cause, line) from None

    def _read_action(self, action: dict[str, Any], line: int) -> None:
        hand, name = self._hand, _text(action, "action").lower()
        if name in ("add to pot", "added to pot"):
            hand.house_chips += _amount(action, "amount")
        elif name in _KINDS:
            step = Step(_KINDS[name], self._seat(action), line=line)
            if step.kind in POSTS:
                step.amount = _amount(action, "amount", required=True)
            elif step.kind in ("call", "bet", "raise"):
                step.added, step.all_in = _amount(action, "amount", required=True), action.get("is_allin") is True
            elif step.kind not in MOVES:
                self._read_cards(step, _cards(action))
            if step.kind != "hole" and step.amount != 0:
                hand.steps.append(step)
        elif name not in _BESIDE_THE_HAND:
            raise _bad("action", action.get("action"))

    def _read_cards(self, step: Step, cards: tuple[str, ...]) -> None:
        steps = self._hand.steps
        if len(cards) > 2:
            raise _bad("cards", " ".join(cards))
        if step.kind == "show":
            step.cards = cards
        elif cards and not any(each.kind == "hole" and each.seat == step.seat for each in steps):
            dealt = next(
                (n for n, each in enumerate(steps) if each.kind not in POSTS and each.kind != "hole"), len(steps)
            )
            steps.insert(dealt, Step("hole", step.seat, cards=cards, line=step.line))

    def _read_listed_cards(self) -> None:
        """Some writers give hole cards with the players, and have no action for the deal."""
        dealt_in = {player.seat for player in self._hand.players}
        for each in self._fields["players"]:
            seat = self._seats[_text(each, "id")]
            if seat in dealt_in:
                self._read_cards(Step("hole", seat, line=self._hand.line), _cards(each))

    def _read_pots(self) -> None:
        hand, pots = self._hand, _objects_in(self._fields, "pots")
        awards: Counter[int] = Counter()
        side_deals: Counter[int] = Counter()
        for win in (win for pot in pots for win in _objects_in(pot, "player_wins")):
            seat, won = self._seat(win), _amount(win, "win_amount")
            awards[seat] += won
            if _amount(win, "cashout_amount") or _amount(win, "cashout_fee"):  # Paid in place of the winnings.
                side_deals[seat] += _amount(win, "cashout_amount") - _amount(win, "cashout_fee") - won
        hand.cut_short = not pots
        if pots:
            hand.awards, hand.cash_outs = dict(awards), dict(side_deals) or None
            hand.rake = sum(_amount(pot, "rake") + _amount(pot, "jackpot") for pot in pots)
            if not any(_text(pot, "rake") for pot in pots):
                hand.rake = None


def _lines_of(text: str, first: int, pattern: str) -> Iterator[int]:
    line, place = first, 0
    for found in re.finditer(pattern, text):
        line += text.count("\n", place, found.start())
        place = found.start()
        yield line


def _name_opening_bets(steps: list[Step]) -> None:
    """Some writers call an all-in a raise even where it opens the betting."""
    unopened = False
    for step in steps:
        if step.kind == "raise" and step.all_in and unopened:
            step.kind = "bet"
        unopened = step.kind == "board" or (unopened and step.kind not in ("bet", "raise"))


def _settle_wording(hand: HandRecord, pot: int) -> bool:
    """An amount is the chips added. Some writers give totals instead, and then only that reading adds up."""
    for totals in ((), ("raise",), ("raise", "call")):
        if _adds_up(hand, totals, pot):
            for step in hand.steps:
                if step.kind in totals:
                    step.amount, step.added = step.added, None
            return True
    return False


def _adds_up(hand: HandRecord, totals: tuple[str, ...], pot: int) -> bool:
    """Whether the calls match the bets and the chips make the pot, with or without the uncalled bet."""
    left = {player.seat: player.stack for player in hand.players}
    put: Counter[int] = Counter()
    in_front: Counter[int] = Counter()
    for step in hand.steps:
        if step.kind == "board":
            in_front.clear()
        elif chips := (step.amount or step.added or 0) - (in_front[step.seat] if step.kind in totals else 0):
            left[step.seat] -= chips
            pot -= chips
            put[step.seat] += 0 if step.kind in ("dead", "table_ante") else chips
            in_front[step.seat] += 0 if step.kind in ("dead", "table_ante", "ante") else chips
            short_call = step.kind == "call" and left[step.seat] and in_front[step.seat] < max(in_front.values())
            if short_call or left[step.seat] < 0:
                return False
    most, next_most, *_ = [*sorted(put.values(), reverse=True), 0, 0]
    return pot in (0, next_most - most)
