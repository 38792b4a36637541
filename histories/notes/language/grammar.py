"""Matches tokens against the shapes in `grammar.toml`."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from tallador.histories.notes.language.tokens import Token


@cache
def _compiled() -> list[tuple[str, re.Pattern[str]]]:
    grammar = tomllib.loads(files(__package__).joinpath("grammar.toml").read_text("utf-8"))
    parts, rules = grammar["parts"], grammar["rules"]
    return [(name, re.compile(_expression(shape, parts))) for name, shapes in rules.items() for shape in shapes]


def _expression(shape: str, parts: dict[str, str]) -> str:
    def piece(found: re.Match[str]) -> str:
        if found["label"]:
            return f"(?P<{found['label']}>"
        if found["part"]:
            return _expression(parts[found["part"]], parts)
        if found["kind"]:
            key = "[^ ]*" if found["key"] is None else found["key"].strip("_")
            return f"(?:{found['kind']}:{key} )"
        return {"}": ")", "(": "(?:", " ": ""}[found[0]]

    signs = r"\{(?P<label>\w+):|(?P<part>[A-Z]+)|(?P<kind>[a-z_]+)(?:\.(?P<key>\w+))?|\((?!\?)|[} ]"
    return re.sub(signs, piece, " ".join(shape.split()))


def rules_at(tokens: list[Token]) -> list[tuple[str, int, dict[str, slice]]]:
    """The rules that fit the start of these tokens, best first, each with its length and its named parts."""
    return _fitting("".join(f"{token.kind}:{token.key} " for token in tokens))


@lru_cache(maxsize=4096)
def _fitting(text: str) -> list[tuple[str, int, dict[str, slice]]]:
    fits = []
    for name, pattern in _compiled():
        if (found := pattern.match(text)) and found.end():
            spans = {label: found.span(label) for label, part in found.groupdict().items() if part}
            parts = {label: slice(*(text.count(" ", 0, end) for end in span)) for label, span in spans.items()}
            fits.append((name, text.count(" ", 0, found.end()), parts))
    return sorted(fits, key=lambda fit: -fit[1])
