"""Matches tokens against the shapes in `grammar.toml`. Each token is spelt as one letter, and each shape in those."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Final

from tallador.histories.notes.language.tokens import Token

Fit = tuple[str, int, dict[str, slice]]  # A rule, how many tokens it takes, and its named parts.

_SIGNS: Final = re.compile(r"\{(?P<label>\w+):|(?P<part>[A-Z]+)|(?P<tokens>[a-z_]+(?:\.\w+)?)|\((?!\?)|\}|\s+")
_FIRST_LETTER: Final = 0x80  # Past every sign that a regular expression uses.


class _Grammar:
    def __init__(self) -> None:
        written = tomllib.loads(files(__package__).joinpath("grammar.toml").read_text("utf-8"))
        self._parts: dict[str, str] = written["parts"]
        shapes = [(rule, shape) for rule, shapes in written["rules"].items() for shape in shapes]
        everything = " ".join([*self._parts.values(), *[shape for _, shape in shapes]])
        classes = {found["tokens"] for found in _SIGNS.finditer(everything) if found["tokens"]}
        classes |= {each.partition(".")[0] for each in classes}
        self.letters = {each: chr(_FIRST_LETTER + n) for n, each in enumerate(sorted(classes))}
        self._last = {each.partition(".")[0]: letter for each, letter in self.letters.items()}  # Of each class.
        self.patterns = [(rule, re.compile(_SIGNS.sub(self._spelt, shape))) for rule, shape in shapes]

    def _spelt(self, sign: re.Match[str]) -> str:
        if sign["label"]:
            return f"(?P<{sign['label']}>"
        if sign["part"]:
            return _SIGNS.sub(self._spelt, self._parts[sign["part"]])
        if sign["tokens"]:
            first, last = self.letters[sign[0]], self._last.get(sign[0])
            return first if last in (None, first) else f"[{first}-{last}]"
        return {"}": ")", "(": "(?:"}.get(sign[0], "")


_grammar: Final = cache(_Grammar)


def rules_at(tokens: list[Token]) -> list[Fit]:
    """The rules that fit the start of these tokens, best first."""
    letters = _grammar().letters
    return _fitting(
        "".join(letters.get(f"{each.kind}.{each.key or '_'}") or letters.get(each.kind, "~") for each in tokens)
    )


@lru_cache(maxsize=4096)
def _fitting(text: str) -> list[Fit]:
    fits = []
    for rule, pattern in _grammar().patterns:
        if (found := pattern.match(text)) and found.end():
            parts = {label: slice(*found.span(label)) for label, part in found.groupdict().items() if part}
            fits.append((rule, found.end(), parts))
    return sorted(fits, key=lambda fit: -fit[1])
