"""What a reader of notes says beside the hand: what it filled in, what it passed over, and what it must ask."""

from typing import Any, Literal, NamedTuple

from tallador.text.words import Lang, Phrase, printable

AssumedKind = Literal["stack", "seats", "move", "pot", "cards", "wording", "claim", "date"]


class Passage(NamedTuple):
    line: int
    text: str

    def as_json(self) -> dict[str, Any]:
        return {"line": self.line, "text": printable(self.text)}


class Assumption(NamedTuple):
    kind: AssumedKind
    words: Phrase
    line: int | None = None

    def as_json(self, lang: Lang) -> dict[str, Any]:
        return {"kind": self.kind, "line": self.line, "text": self.words.say(lang)}


class Answer(NamedTuple):
    """A whole line of notes. It takes the place of line `line`, or goes in before it."""

    words: Phrase  # What is new in it, to put on a button.
    line: int
    replaces: bool = False
    before: str = ""  # What it keeps of the line that it replaces.
    after: str = ""

    def text(self, lang: Lang) -> str:
        return self.before + self.words.say(lang) + self.after

    def given(self, notes: str, lang: Lang) -> str:
        """The notes, with this answer in them."""
        lines = notes.splitlines()
        lines[self.line - 1 : self.line - 1 + self.replaces] = [self.text(lang)]
        return "\n".join(lines) + "\n"

    def as_json(self, lang: Lang) -> dict[str, Any]:
        return {"label": self.words.say(lang), "text": self.text(lang), "line": self.line, "replaces": self.replaces}


class Question(NamedTuple):
    line: int | None
    words: Phrase
    answers: tuple[Answer, ...] = ()

    def as_json(self, lang: Lang) -> dict[str, Any]:
        answers = [answer.as_json(lang) for answer in self.answers]
        return {"line": self.line, "text": self.words.say(lang), "answers": answers}
