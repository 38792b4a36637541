"""A page as one file that loads nothing: the served page's own modules, styles and data, all inside it."""

import gzip
import json
import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from typing import Final

from tallador.events.codec import to_json
from tallador.text.words import Lang
from tallador.views.scene import Json

LANGUAGES: Final[tuple[Lang, ...]] = ("es", "en")
STATIC: Final = files("tallador.pages") / "static"

_IMPORT: Final = re.compile(r'(?<=from ")\./([\w-]+\.js)(?=";)')
_STYLESHEET: Final = re.compile(r'<link rel="stylesheet" href="static/([\w-]+\.css)" />\s*')
_ENTRY: Final = re.compile(r'<script type="module" src="static/([\w-]+\.js)"></script>')


def offline_page(name: str, lang: Lang, data: dict[Lang, Json]) -> str:
    page = _source(f"{name}.html")
    style = "\n".join(_source(sheet) for sheet in _STYLESHEET.findall(page))
    (entry,) = _ENTRY.findall(page)
    # A module in a `data:` address has no folder, so its neighbours are named through an import map.
    modules = {f"tallador/{name}": _address(code) for name, code in _modules(entry, {}).items()}
    import_map, start = json.dumps({"imports": modules}), f'import "tallador/{entry}";'
    policy = (
        f"default-src 'none'; img-src data:; style-src {_allowed(style)}; "
        f"script-src data: {_allowed(import_map)} {_allowed(start)}"
    )
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{policy}" />',
        f"<style>{style}</style>",
        *(
            f'<script type="application/gzip" id="data-{each}">{_packed(value)}</script>'
            for each, value in data.items()
        ),
        f'<script type="importmap">{import_map}</script>',
        f'<script type="module">{start}</script>',
    ]
    page = _STYLESHEET.sub("", page).replace('<html lang="es">', f'<html lang="{lang}" data-offline>')
    return _ENTRY.sub(lambda _: "\n".join(head), page)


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
