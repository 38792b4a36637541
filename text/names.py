"""Names of players, dealers and tables, compared as people do: case and accents do not matter."""

import re
import unicodedata
from typing import Final

_TITLES_OF_A_TABLE: Final = frozenset(("mesa", "table", "n", "no", "nro", "numero"))


def words_of(name: str) -> tuple[str, ...]:
    plain = "".join(each for each in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(each))
    return tuple(re.findall(r"[^\W_]+", plain)) or (plain.strip(),)


def words_of_a_table(name: str) -> tuple[str, ...]:
    """ "Mesa N.º 03" and "3" are one table."""
    words = words_of(name)
    own = tuple(word.lstrip("0") or word for word in words if word not in _TITLES_OF_A_TABLE and word != "o")
    return own or words


def answers_to(name: tuple[str, ...], asked: tuple[str, ...]) -> bool:
    """By whole words: "ana" finds Ana Gómez, and not Mariana."""
    return set(asked) <= set(name)
