"""Brings a verb to a form that the vocabulary lists, so that it need not list every tense and person."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from tallador.histories.notes.language.vocabulary import is_listed

_ENCLITICS: Final = re.compile(r"(?<=ndo|.ar|.er|.ir)(?:se|me)?(?:l[aeo]s?)?$")
_ENDINGS: Final = (
    ("ando", "o"), ("iendo", "io"), ("ara", "o"), ("iera", "io"), ("aran", "aron"), ("aran", "o"), ("ieran", "ieron"),
    ("ieran", "io"), ("aron", "o"), ("ieron", "io"), ("aba", "a"), ("aban", "an"), ("an", "a"), ("en", "e"),
    ("ea", "s"), ("eo", "s"), ("ing", "ed"), ("ing", "s"), ("ed", "s"), ("aba", "o"), ("amos", "aron"),
)  # fmt: skip
_PARTICIPLES: Final = (("ado", "o"), ("ido", "io"), ("puesto", "puso"), ("dicho", "dijo"), ("hecho", "hizo"))
_AUXILIARIES: Final = frozenset(("habia", "habian", "ha", "han", "haber", "habiendo", "haya", "hubiera", "hubiese"))
_MINE: Final = (("gue", "go"), ("que", "co"), ("ce", "zo"), ("e", "o"), ("i", "io"))
_MINE_IRREGULAR: Final = {
    "puse": "puso", "dije": "dijo", "fui": "fue", "di": "dio", "hice": "hizo", "vi": "vio", "quise": "quiso",
    "pongo": "pone", "meto": "mete", "tengo": "tiene", "muestro": "muestra", "digo": "dice", "doy": "da",
    "tuve": "tuvo", "pedi": "pidio",
}  # fmt: skip
_SHORTEST: Final = 4


class Form(NamedTuple):
    word: str
    first_person: bool = False


@lru_cache(maxsize=4096)
def listed_form(plain: str, written: str, before: str) -> Form:
    """`plain` is `written` without its case and accents, and `before` is the plain word before it."""
    if plain == "me" or (before, plain) == ("se", "nos"):
        return Form("le")
    if written == "q":
        return Form("que")
    if plain in _MINE_IRREGULAR and (written.islower() or before in ("", ".")):
        return Form(_MINE_IRREGULAR[plain], True)
    if (written.endswith(("é", "í")) or (written.islower() and not is_listed(plain))) and (mine := _with(plain, _MINE)):
        return Form(mine, True)
    if written.istitle() and (len(plain) < 7 or before not in ("", ".")):  # It may be a name.
        return Form(plain)
    bare = _ENCLITICS.sub("", plain)
    other = _with(bare, _PARTICIPLES if before in _AUXILIARIES else _ENDINGS)
    return Form(other or (bare if len(bare) > _SHORTEST and is_listed(bare) else plain))


def _with(word: str, endings: tuple[tuple[str, str], ...]) -> str:
    forms = (word.removesuffix(old) + new for old, new in endings if word.endswith(old))
    return next((form for form in forms if len(form) >= _SHORTEST and is_listed(form, verbs_only=True)), "")
