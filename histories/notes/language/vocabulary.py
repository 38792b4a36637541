"""Looks words up in `words.toml`, which lists them by class."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Final, NamedTuple

_SIGNS: Final = str.maketrans("’´`‘–—‐‑−\t“”„", "''''----- \"\"\"")  # noqa: RUF001
_MOST_WORDS: Final = 12  # In a phrase.
_ENDINGS: Final = re.compile(r"(.*)\((.*)\)")

_VERBS: Final = frozenset(
    (
        "move", "say", "put", "throw", "add", "early", "skip", "speak", "back", "show", "muck", "receives", "win",
        "give", "split", "chore", "deal", "burn", "expose", "forget", "bad_deal", "starts_deal", "shift", "kill",
        "take", "hidden", "ruling", "claim", "halt", "in_for",
    )
)  # fmt: skip

Slot = tuple[tuple[str, ...], ...]  # Its choices, each of none or more words.


class Entry(NamedTuple):
    kind: str
    key: str
    slots: tuple[Slot, ...]


def folded(text: str) -> str:
    """Without case or accents, and of the same length, so that a place in it is a place in the original."""
    return (text.lower() if text.isascii() else "".join(map(_plain, text))).translate(_SIGNS)


@lru_cache(maxsize=1024)
def _plain(letter: str) -> str:
    return " " if letter.isspace() else unicodedata.normalize("NFD", letter)[0].lower()[0]


def _slot(written: str) -> Slot:
    choices: list[tuple[str, ...]] = []
    for choice in written.removesuffix("?").split("|"):
        stem = _ENDINGS.fullmatch(choice)
        forms = [stem[1] + ending for ending in stem[2].split("/")] if stem else [choice]
        choices += [tuple(form.split("_")) for form in forms]
    return (*choices, *[()] * written.endswith("?"))


@cache
def _entries() -> list[Entry]:
    classes = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
    return [
        Entry(kind, key.strip("_"), tuple(map(_slot, phrase.split())))
        for kind, keys in classes.items()
        for key, phrases in keys.items()
        for phrase in phrases.split(",")
    ]


@cache
def _by_first_word() -> dict[str, list[Entry]]:
    index: dict[str, list[Entry]] = defaultdict(list)
    for entry in _entries():
        for slot in entry.slots if entry.kind != "also" else ():
            for word in {choice[0] for choice in slot if choice}:
                index[word].append(entry)
            if () not in slot:
                break
    return dict(index)


def phrase_at(words: Sequence[str], start: int) -> tuple[Entry, int] | None:
    """The longest phrase that starts at this word, and where it ends."""
    found = _longest(tuple(words[start : start + _MOST_WORDS])) if words[start] in _by_first_word() else None
    return None if found is None else (found[0], start + found[1])


@lru_cache(maxsize=4096)
def _longest(words: tuple[str, ...]) -> tuple[Entry, int] | None:
    best, reach = None, 0
    for entry in _by_first_word()[words[0]]:
        ends = {0}
        for slot in entry.slots:
            ends = {end + len(each) for end in ends for each in slot if words[end : end + len(each)] == each}
            if not ends:
                break
        if max(ends, default=0) > reach:
            best, reach = entry, max(ends)
    return None if best is None else (best, reach)


@cache
def single_words(kind: str) -> frozenset[str]:
    """Those of a class, or with "" of any, that are a phrase by themselves."""
    slots = [[slot for slot in entry.slots if () not in slot] for entry in _entries() if kind in (entry.kind, "")]
    return frozenset(choice[0] for needed in slots if len(needed) == 1 for choice in needed[0] if len(choice) == 1)


@cache
def _words(verbs_only: bool) -> frozenset[str]:
    entries = [entry for entry in _entries() if not verbs_only or entry.kind in _VERBS]
    return frozenset(word for entry in entries for slot in entry.slots for choice in slot for word in choice)


def is_listed(word: str, verbs_only: bool = False) -> bool:
    """Whether some phrase has this word."""
    return word in _words(verbs_only) and (not verbs_only or word not in single_words("filler"))


@lru_cache(maxsize=4096)
def stem_of(word: str) -> str:
    """As the vocabulary writes it, if it lists this word's stem."""
    return next((stem for size in range(len(word[:16]), 3, -1) if is_listed(stem := f"{word[:size]}*")), word)
