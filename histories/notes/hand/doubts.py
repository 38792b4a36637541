"""Gathers what the reading of one hand asks, assumes and passes over."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from difflib import get_close_matches
from typing import Final

from tallador.histories.notes import questions as ask
from tallador.histories.notes.language.statement import Span, Statement
from tallador.histories.notes.language.vocabulary import folded, single_words
from tallador.histories.reading import Answer, AssumedKind, Assumption, Passage, Question
from tallador.histories.record import Unreadable
from tallador.histories.record_builder import UNIT
from tallador.text.words import Phrase

_MOST_QUESTIONS: Final = 40


def in_units(amount: int | None) -> Decimal:
    return Decimal(amount or 0) / UNIT


@contextmanager
def at_its_line(said: Statement) -> Iterator[None]:
    try:
        yield
    except Unreadable as problem:
        problem.line = problem.line or said.line
        raise


class Unclear(Unreadable):
    """A question about the statement being read. Its answers take that statement's place, or go in beside it."""

    def __init__(
        self,
        cause: Phrase,
        instead: tuple[Phrase, ...] = (),
        before: tuple[Phrase, ...] = (),
        after: tuple[Phrase, ...] = (),
    ) -> None:
        super().__init__(cause)
        self.instead, self.before, self.after = instead, before, after


def _question(span: Span, problem: Unreadable) -> Question:
    answers = tuple(_answers(span, problem)) if isinstance(problem, Unclear) and span.source and span.editable else ()
    return Question(problem.line or span.line, problem.cause, answers)


def _answers(span: Span, unclear: Unclear) -> Iterator[Answer]:
    head, tail = span.source[: span.start], span.source[span.end :]
    for words in unclear.after:
        yield Answer(words, span.line + 1)
    for words in unclear.instead:
        if words.text is ask.LEAVE_OUT:  # The passage is kept, as a remark.
            yield Answer(words, span.line, True, f"{head}{tail} # ".lstrip(), f" {span.text}")
        else:
            yield Answer(words, span.line, True, head, tail)
    for words in unclear.before:
        if head.strip():
            yield Answer(words, span.line, True, head, f". {span.source[span.start :]}")
        else:
            yield Answer(words, span.line)


class Doubts:
    def __init__(self) -> None:
        self.questions: list[Question] = []
        self.if_clean: list[Question] = []
        self.assumed: list[Assumption] = []
        self._ignored: list[Span] = []
        self.claims: list[Passage] = []

    def ask(self, span: Span, problem: Unreadable) -> None:
        if len(self.questions) >= _MOST_QUESTIONS or any(
            each[:2] == (span.line, problem.cause) for each in self.questions
        ):
            return
        self.questions.append(_question(span, problem))

    def ask_if_clean(self, span: Span, cause: Phrase) -> None:
        """About a passage that could only matter if it told the fault. Where one is found elsewhere, it is ignored."""
        if len(self.if_clean) < _MOST_QUESTIONS:
            self.if_clean.append(_question(span, Unclear(cause, (ask.LEAVE_OUT.of(),))))

    def not_understood(self, said: Statement) -> None:
        """Offers the move that a mistyped word is nearest to, and leaving the passage out."""
        text, cause = said.span.text, said.problem or ask.not_understood(said.span.text)
        instead = [ask.LEAVE_OUT.of()]
        moves = single_words("move")
        for word in text.split()[:8] if cause.text is ask.NOT_UNDERSTOOD and len(self.questions) < 5 else ():
            known = len(word) < 4 or not word.islower() or folded(word) in single_words("")
            for near in () if known else get_close_matches(folded(word), sorted(moves), 1, 0.8):
                cause = ask.NOT_UNDERSTOOD.of(text=ask.shortened(text), hint=ask.DID_YOU_MEAN.of(word=near))
                instead.insert(0, ask.SAME.of(text=text.replace(word, near, 1)))
        self.ask(said.span, Unclear(cause, tuple(instead)))

    def assume(self, kind: AssumedKind, words: Phrase, line: int | None = None) -> None:
        if (assumption := Assumption(kind, words, line)) not in self.assumed:
            self.assumed.append(assumption)

    def ignore(self, span: Span) -> None:
        last = self._ignored[-1] if self._ignored else None
        if (
            last is not None
            and last.line == span.line
            and last.end <= span.start
            and len(span.source[last.end : span.start]) < 4
        ):
            self._ignored[-1] = last._replace(end=span.end)
        else:
            self._ignored.append(span)

    @property
    def ignored(self) -> tuple[Passage, ...]:
        return tuple(Passage(span.line, span.text) for span in sorted(self._ignored) if span.text)
