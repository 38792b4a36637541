"""Errors that a user can act on. Each says its cause in both languages."""

from typing import Self

from tallador.text.words import Lang, Phrase, Text

_AT_LINE = Text("{source}, line {line}: {cause}", "{source}, línea {line}: {cause}")
_IN_SOURCE = Text("{source}: {cause}", "{source}: {cause}")


class TalladorError(Exception):
    """Any failure that Tallador can explain."""

    exit_code = 3
    plain: Phrase | None = None

    def __init__(self, cause: Phrase) -> None:
        super().__init__(cause)
        self.cause = cause

    def in_plain_words(self, plain: Phrase) -> Self:
        """What a page says instead, where the cause names a flag, a header or a key."""
        self.plain = plain
        return self

    def say(self, lang: Lang = "en") -> str:
        return self.cause.say(lang)

    def __str__(self) -> str:
        return self.say()


class BadInput(TalladorError):
    """An argument or a file cannot be used."""

    exit_code = 2


class Tampered(TalladorError):
    """A log does not match its hash chain."""

    exit_code = 1


class Conflict(TalladorError):
    """Another writer got there first, or a command id was used for something else."""


def located(source: str, line: int | None, cause: Phrase) -> Phrase:
    return (
        _IN_SOURCE.of(source=source, cause=cause)
        if line is None
        else _AT_LINE.of(source=source, line=line, cause=cause)
    )
