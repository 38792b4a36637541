"""A page as one file that loads nothing: the served page's own modules, styles and data, all inside it."""

import gzip
import json
import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from typing import Final

from tallador.events.codec import to_json
from tallador.templates.rendering import render
from tallador.text.words import Lang
from tallador.views.scene import Json

LANGUAGES: Final[tuple[Lang, ...]] = ("es", "en")
STATIC: Final = files("tallador.pages") / "static"

# Each page, with its style sheets. Its script has its name.
STYLE_SHEETS: Final = {
    "sessions": ("base", "controls", "books"),
    "hands": ("base", "controls", "books"),
    "inspection": ("base", "controls", "books"),
    "console": ("base", "controls", "table", "panels", "console", "floor", "books", "live"),
    "replay": ("base", "controls", "table", "panels", "replay", "whatif", "books"),
    "desk": ("base", "controls", "table", "panels", "replay", "whatif", "console", "floor", "desk"),
    "leads": ("base", "controls"),
    "studies": ("base", "controls"),
    "seals": ("base", "controls", "seals"),
    "staff": ("base", "controls", "staff"),
    "practice": ("base", "controls", "table", "panels", "practice"),
}

_IMPORT: Final = re.compile(r'(?<=from ")\./([\w-]+\.js)(?=";)')


def offline_page(name: str, lang: Lang, data: dict[Lang, Json]) -> str:
    style = "\n".join(_source(f"{sheet}.css") for sheet in STYLE_SHEETS[name])
    # A module in a `data:` address has no folder, so its neighbours are named through an import map.
    modules = {f"tallador/{module}": _address(code) for module, code in _modules(f"{name}.js", {}).items()}
    import_map, start = json.dumps({"imports": modules}), f'import "tallador/{name}.js";'
    policy = (
        f"default-src 'none'; img-src data:; style-src {_allowed(style)}; "
        f"script-src data: {_allowed(import_map)} {_allowed(start)}"
    )
    packed = {language: _packed(value) for language, value in data.items()}
    return render(
        "pages/offline.html", lang, policy=policy, style=style, data=packed, import_map=import_map, start=start
    )


def _source(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    if name not in found:
        code = _source(name)
        found[name] = _IMPORT.sub(r"tallador/\1", code)
        for imported in _IMPORT.findall(code):
            _modules(imported, found)
    return found


def _address(code: str) -> str:
    return f"data:text/javascript;charset=utf-8;base64,{b64encode(code.encode()).decode()}"


def _allowed(inline: str) -> str:
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"


def _packed(value: Json) -> str:
    return b64encode(gzip.compress(to_json(value), mtime=0)).decode()
