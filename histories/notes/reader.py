"""Reads a floor manager's notes: cuts their statements into hands, which follow one another at one table."""

from collections.abc import Iterable, Iterator
from typing import Final

from tallador.histories.notes import settings
from tallador.histories.notes.hand import PLAY, NotedHand, NotedTable
from tallador.histories.notes.seats import is_a_slip
from tallador.histories.notes.statements import Statement, not_understood, statements_in, with_hint
from tallador.histories.notes.vocabulary import folded
from tallador.histories.reading import Question
from tallador.histories.record import Records, Unreadable
from tallador.histories.source import MAX_STEPS, Lines, too_long

# After the play of one hand, these can only open the next.
_OPENS: Final = frozenset(("hand", "button", "roster", "empty", "gap", "no_small", "small", "big", "blinds", "table"))
# These go with the next hand if one follows, and else with the one in play.
_BETWEEN: Final = settings.KINDS | {"buy", "leave", "join", "wait", "fee", "time", "rule", "stack"}
_TELLING: Final = frozenset(("blinds", "button", "fold", "call", "check", "raise", "bet", "all_in", "flop"))


def read_notes(source: str, lines: Lines) -> Records:
    return hands_from(source, _statements(lines))


def share_of_notes(start: str) -> float:
    """How much of a text reads as notes. Nought unless something in it could only be about poker."""
    lines = [line for line in start.splitlines()[:60] if line.strip() and not line.lstrip().startswith("#")]
    read = [_understood(line) for line in lines]
    telling = any(said.kind in _TELLING for statements in read for said in statements)
    return sum(map(bool, read)) / len(read) if telling else 0


def _understood(line: str) -> list[Statement]:
    try:
        return statements_in(line)
    except Unreadable:
        return []


def _statements(lines: Lines) -> Iterator[Statement]:
    begun = False
    for number, line in lines:
        try:
            found = statements_in(line) if line.strip() else []
        except Unreadable as problem:
            title = not begun and not any(letter.isdigit() for letter in line)
            found = [Statement("title" if title else "unknown", problem=problem.cause)]
        for said in found:
            begun = begun or said.kind not in ("title", "rule", "hand")
            said.line = number
            yield said


def hands_from(source: str, statements: Iterable[Statement]) -> Records:
    table = NotedTable()
    for place, block in enumerate(_blocks(statements), 1):
        hand = NotedHand(table, source, place, block)
        try:
            if len(block) > MAX_STEPS:
                raise too_long()
            yield hand.record()
        except Unreadable as problem:
            problem.cause = with_hint(problem.cause)
            unread = problem.at(source, hand.number, hand.line)
            unread.questions = (Question(unread.line, unread.cause),)
            yield unread


def _blocks(statements: Iterable[Statement]) -> Iterator[list[Statement]]:
    block: list[Statement] = []
    between: list[Statement] = []
    played = seated = False
    players: set[str] = set()  # As this hand calls them.
    for said in statements:
        if played and said.kind == "stack" and _is_a_mistyped_move(said.who[0], players):
            said = Statement("unknown", line=said.line, problem=not_understood(said.who[0]).cause)
        kind = said.kind
        stacks = sum(each.kind == "stack" for each in between[-20:]) + (kind == "stack")
        ruled_off = kind in PLAY and any(each.kind == "rule" for each in between[-20:]) and _paid(block)
        if (played and (kind in _OPENS or stacks > 1 or ruled_off)) or (kind == "hand" and seated and _named(block)):
            yield block
            block, between, played, seated = between, [], False, False
            players.clear()
        if played and kind in _BETWEEN and not (kind == "ante" and said.who):
            between += [said] * (len(between) <= MAX_STEPS)
        elif len(block) <= MAX_STEPS:
            block += [*between, said]
            between = []
            players.update(map(folded, said.who))
            played, seated = played or kind in PLAY, seated or kind == "stack"
    yield [*block, Statement("end"), *between]


def _is_a_mistyped_move(name: str, players: set[str]) -> bool:
    return folded(name) not in players and is_a_slip(name, players)


def _paid(block: list[Statement]) -> bool:
    return any(said.kind in ("win", "final") for said in block[-20:])


def _named(block: list[Statement]) -> bool:
    return any(said.kind == "hand" for said in block)
