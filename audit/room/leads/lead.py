"""A lead, and the hands that it rests on."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, Final, Literal, NamedTuple

from tallador.text.numbers import in_units
from tallador.text.words import Lang, Phrase, Text

Kind = Literal["chip_dumping", "soft_play"]
Pair = tuple[str, str]
Units = int | Decimal

TITLES: Final = {
    "chip_dumping": Text("Possible chip dumping: {first} to {second}", "Posible pase de fichas: de {first} a {second}"),
    "soft_play": Text("Possible soft play: {first} and {second}", "Posible juego blando: {first} y {second}"),
}

_RAREST: Final = 1_000_000  # No model of honest play deserves a finer figure.
_HOW_OFTEN = Text(
    "Among this many players, honest play would make some pair look like this at most once in {times:count} reviews.",
    "Con esta cantidad de jugadores, el juego honesto haría que alguna pareja se viera así como mucho en una de cada "
    "{times:count} revisiones.",
)
_ONLY_BY_MISTAKE = Text(
    "Honest play does this only by mistake: it does not happen once in 7,238 published hands between professionals. "
    "So few hands cannot tell a mistake from a gift.",
    "El juego honesto solo hace esto por error: no pasa ni una vez en 7.238 manos publicadas entre profesionales. Con "
    "tan pocas manos no se puede distinguir un error de un regalo.",
)
_NO_VIOLATION = Text(
    "This is a reason to look at the hands, not a violation.", "Es un motivo para mirar las manos, no una infracción."
)


class Where(NamedTuple):
    """Where to find a hand."""

    session: str | None  # For a stored one.
    source: str | None  # For one in a file.
    hand: int | str
    opened: str | None
    table: str | None
    scale: int

    def units(self, chips: int) -> Units:
        return in_units(chips, self.scale)


class Cited(NamedTuple):
    where: Where
    chips: Units
    what: Phrase

    def as_json(self, lang: Lang) -> dict[str, Any]:
        session, source, hand, opened, table, _ = self.where
        place = {"session": session, "source": source, "hand": hand, "opened": opened, "table": table}
        return place | {"chips": self.chips, "text": self.what.say(lang)}


class Lead(NamedTuple):
    kind: Kind
    players: Pair  # Whoever gives chips comes first.
    hands: list[Cited]
    seen: Phrase
    chance: float | None = None  # None where it rests on single hands, and on no count.
    blatant: Sequence[Cited] = ()  # The pair's hands that would be worth a look even alone.

    @property
    def chips(self) -> Units:
        return total(self.hands)

    @property
    def cited(self) -> list[Cited]:
        """The blatant hands come first. Their chips are in the lead's total only if they were counted."""
        blatant = {hand.where for hand in self.blatant}
        return [*self.blatant, *(hand for hand in self.hands if hand.where not in blatant)]

    def title(self, lang: Lang) -> str:
        return TITLES[self.kind].say(lang, first=self.players[0], second=self.players[1])

    @property
    def one_in(self) -> int | None:
        """Rounded down to one figure, so that it never claims more than was worked out."""
        if self.chance is None:
            return None
        times = str(int(1 / max(self.chance, 1 / _RAREST) + 1e-6))
        return int(times[0].ljust(len(times), "0"))

    def text(self, lang: Lang) -> str:
        how_often = _ONLY_BY_MISTAKE.of() if self.one_in is None else _HOW_OFTEN.of(times=self.one_in)
        return " ".join(part.say(lang) for part in (self.seen, how_often, _NO_VIOLATION.of()))

    def as_json(self, lang: Lang) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "players": self.players,
            "chips": self.chips,
            "hands": [hand.as_json(lang) for hand in self.cited],
            "one_in": self.one_in,
            "title": self.title(lang),
            "text": self.text(lang),
        }


def total(hands: Iterable[Cited]) -> Units:
    return sum(hand.chips for hand in hands)
