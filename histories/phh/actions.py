"""The `actions` of a PHH hand."""

from decimal import Decimal, InvalidOperation
from typing import Any, Final

from tallador.events.cards import CARDS
from tallador.events.limits import MAX_SCALE
from tallador.histories.record import Kind, Step, Unreadable
from tallador.histories.values import cards_in, chips
from tallador.text.words import Text

# Its kind, the player's number, the amount and the cards. The kind is None for a remark.
Action = tuple[Kind | None, int, int | Decimal | None, tuple[str, ...]]

_PLAIN_MOVES: Final[dict[str, Kind]] = {"f": "fold", "cc": "check_or_call", "sm": "muck"}
_KNOWN: Final[dict[str, Action]] = {}  # The same few moves come again and again.
_PLAYERS: Final = {f"p{place}": place for place in range(1, 24)}
_DEALT_TO: Final = {f"d dh {name} ": place for name, place in _PLAYERS.items()}
_PAIRS: Final = {first + second: (first, second) for first in CARDS for second in CARDS}

_BAD_ACTION = Text(
    "Action {index}, {action!r}, is not a hold'em action of this hand.",
    "La acción {index}, {action!r}, no es una acción de hold'em de esta mano.",
)


def parse_actions(written: list[Any], lines: list[int], players: int) -> list[Action]:
    actions: list[Action] = []
    for index, text in enumerate(written):
        action = _KNOWN.get(text) if type(text) is str else None
        if action is None and type(text) is str:
            try:
                action = _action(text)
            except Unreadable as problem:
                raise Unreadable(problem.cause, lines[index]) from None
            if action is not None and not action[3] and len(text) < 20 and len(_KNOWN) < 5_000:
                _KNOWN[text] = action
        if action is None or action[1] > players:
            raise Unreadable(_BAD_ACTION.of(index=index, action=str(text)[:60]), lines[index])
        actions.append(action)
    return actions


def _action(text: str) -> Action | None:
    place = _DEALT_TO.get(text[:8]) if len(text) == 12 else None
    pair = None if place is None else _PAIRS.get(text[8:])
    if place is not None and pair is not None:
        return "hole", place, None, pair
    words = text.partition("#")[0].split()
    if len(words) < 2:
        return None if words else (None, 0, None, ())
    who, verb, rest = words[0], words[1], words[2:]
    if who == "d":
        if verb == "dh" and len(rest) > 1 and rest[0] in _PLAYERS:
            return "hole", _PLAYERS[rest[0]], None, cards_in("".join(rest[1:]))
        return ("board", 0, None, cards_in("".join(rest))) if verb == "db" and rest else None
    if who not in _PLAYERS:
        return None
    if not rest:
        return (_PLAIN_MOVES[verb], _PLAYERS[who], None, ()) if verb in _PLAIN_MOVES else None
    if verb == "sm":
        cards = () if rest == ["-"] else cards_in("".join(rest))
        return ("show", _PLAYERS[who], None, cards) if len(cards) <= 2 else None
    amount = _amount(rest[0]) if verb == "cbr" and len(rest) == 1 else None
    return None if amount is None else ("bet_or_raise", _PLAYERS[who], amount, ())


def _amount(word: str) -> int | Decimal | None:
    if word.isascii() and word.isdigit() and len(word) < 20:
        return int(word)
    try:
        amount = Decimal(word)
    except InvalidOperation:
        return None
    if not amount.is_finite() or not -MAX_SCALE * 4 < amount.adjusted() < 19:
        return None
    return round(amount, 9)  # Without the dust that binary fractions leave.


def steps_of(actions: list[Action], lines: list[int], seats: list[int], scale: int) -> list[Step]:
    steps = []
    for index, (kind, place, amount, cards) in enumerate(actions):
        if kind is None:
            continue
        try:
            total = None if amount is None else chips(amount, scale)
        except Unreadable as problem:
            raise Unreadable(problem.cause, lines[index]) from None
        steps.append(Step(kind, seats[place - 1] if place else 0, total, cards, index, lines[index]))
    return steps


def lines_of_actions(written: list[Any], body: list[str], place: int, first: int) -> list[int]:
    """`place` is where the field starts in `body`, whose own first line is `first`."""
    if body[place].rstrip().endswith("]"):
        return [first + place] * len(written)
    lines, column = [], 0
    for action in written:
        for ahead in range(place, min(place + 20, len(body))):
            found = body[ahead].partition("#")[0].find(str(action).partition("#")[0], column if ahead == place else 0)
            if found >= 0:
                place, column = ahead, found + 1
                break
        lines.append(first + place)
    return lines
