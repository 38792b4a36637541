"""A ruling in words, with its rule id and its authority."""

from collections.abc import Mapping
from typing import Any

from tallador.events.opening.rulebooks import Authority, rulebook_of
from tallador.events.opening.terms import Terms
from tallador.rules.ruling import Ruling
from tallador.text.errors import BadInput
from tallador.text.words import Lang, Phrase, Text, in_units

_SOURCES: dict[Authority, Text] = {
    "text": Text("{rule}: text of {source}", "{rule}: texto de {source}"),
    "reading": Text("{rule}: a reading of {source}", "{rule}: interpretación de {source}"),
    "house": Text(
        "{rule}: house convention, not a rulebook's text", "{rule}: convención de la casa, no texto de un reglamento"
    ),
}
_ROOM_CITES = Text(
    "{ours}. The room “{room}” gives its own citation, which Tallador has not checked: “{text}”",
    "{ours}. La sala «{room}» da su propia cita, que Tallador no comprobó: «{text}»",
)
_CITED = Text("{text} [{source}]", "{text} [{source}]")


class Citation:
    """A ruling under the terms of one session."""

    def __init__(self, ruling: Ruling, terms: Terms, seat_names: Mapping[int, str] | None = None) -> None:
        self._book = rulebook_of(terms)
        self._scale = terms.scale
        self._seat_names = seat_names or {}
        self.terms = terms
        self.ruling = ruling
        self.rule = ruling.rule
        self.authority = self._book.authority(ruling.message.clause)

    @property
    def numbers(self) -> dict[str, Any]:
        """With chips in the source's own units."""
        chips = self.ruling.message.text.chip_fields()
        return {
            name: in_units(value, self._scale) if name in chips else value
            for name, value in self.ruling.numbers.items()
            if not isinstance(value, Text | Phrase) and not (isinstance(value, list) and _holds_words(value))
        }

    def beside(self, ruling: Ruling) -> "Citation":
        """Another ruling at the same table."""
        return Citation(ruling, self.terms, self._seat_names)

    def text(self, lang: Lang) -> str:
        return self._with_names(Phrase(self.ruling.message.text, self.ruling.numbers)).say(lang, self._scale)

    @property
    def authority_line(self) -> Phrase:
        return _SOURCES[self.authority].of(rule=self.rule, source=self._book.source)

    @property
    def room_citation(self) -> dict[str, str] | None:
        """The room's own, which has no bearing on `authority`."""
        room = self.terms.room
        text = None if room is None else room.citation(self.ruling.message.clause)
        return None if room is None or text is None else {"room": room.name, "text": text}

    def source(self, lang: Lang) -> str:
        theirs = self.room_citation
        return (self.authority_line if theirs is None else _ROOM_CITES.of(ours=self.authority_line, **theirs)).say(lang)

    def say(self, lang: Lang) -> str:
        return _CITED.say(lang, text=self.text(lang), source=self.source(lang))

    def as_json(self, lang: Lang) -> dict[str, Any]:
        cited = {"rule": self.rule, "authority": self.authority, "text": self.text(lang), "numbers": self.numbers}
        return cited if self.terms.room is None else {**cited, "room_citation": self.room_citation}

    def _with_names(self, phrase: Phrase) -> Phrase:
        return Phrase(phrase.text, {name: self._named(name, value) for name, value in phrase.values.items()})

    def _named(self, name: str, value: Any) -> Any:
        if isinstance(value, Phrase):
            return self._with_names(value)
        if isinstance(value, list):
            return [self._named(name.removesuffix("s"), each) for each in value]
        return self._seat_names.get(value, value) if name.endswith("seat") else value


def _holds_words(values: list[Any]) -> bool:
    return any(isinstance(value, Text | Phrase) for value in values)


class Refused(BadInput):
    """A rule forbids the command. Nothing was appended."""

    def __init__(self, ruling: Ruling, terms: Terms) -> None:
        super().__init__(Phrase(ruling.message.text, ruling.numbers))
        self.args = (ruling, terms)
        self.citation = Citation(ruling, terms)
        self.rule = self.citation.rule
        self.authority = self.citation.authority
        self.numbers = self.citation.numbers

    def say(self, lang: Lang = "en") -> str:
        return self.citation.say(lang)
