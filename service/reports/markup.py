"""The printed report's HTML. A plain string is always text: only `Html` is markup."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Final

from tallador.text.words import printable

STYLE: Final = """
:root { color-scheme: light; --ink: #1b1f23; --soft: #555d66; --rule: #c9ced4; --red: #a3161b; --green: #17622f; }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 2rem 1.25rem; max-width: 56rem; background: #fff; color: var(--ink);
  font: 15px/1.45 system-ui, "Segoe UI", sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.7em; }
h2 { margin: 1.8em 0 .3em; padding-bottom: .2em; border-bottom: 2px solid var(--ink); font-size: 1.25em; }
h3 { margin: 1.3em 0 .4em; font-size: 1.05em; }
h4 { margin: 0 0 .3em; font-size: 1em; }
h2, h3, h4 { break-after: avoid; }
p { margin: .35em 0; }
a { color: inherit; }
code { font: .9em ui-monospace, Consolas, monospace; }
.soft { color: var(--soft); font-size: .92em; }
table { width: 100%; margin: .4em 0; border-collapse: collapse; }
th, td { padding: .2em .5em; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
th { color: var(--soft); font-size: .88em; overflow-wrap: normal; }
.number { text-align: right; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
dl { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: .1em 1em; margin: .4em 0; }
dt { color: var(--soft); }
dd { margin: 0; }
.rulings { display: flex; gap: .8em; }
.ruling, .dispute { flex: 1; margin: .3em 0; padding: .6em .8em; border: 1px solid var(--rule); border-top: 4px solid; }
.ruling > div + div { margin-top: .6em; }
.violation { border-top-color: var(--red); }
.violation h4, .mark { color: var(--red); }
.clean { border-top-color: var(--green); }
.clean h4 { color: var(--green); }
.street { display: grid; grid-template-columns: 7.5em 1fr; padding: .3em 0; border-bottom: 1px solid var(--rule); }
.street h4 { break-after: auto; }
.street ul { margin: 0; padding: 0; list-style: none; }
.mark { margin: .2em 0; padding-left: .5em; border-left: 4px solid; font-weight: 600; break-after: avoid; }
.signatures { display: flex; gap: 2em; margin-top: 4.5em; }
.signatures p { flex: 1; padding-top: .2em; border-top: 1px solid var(--ink); }
tr, dl, .ruling, .dispute, .street, .together, footer { break-inside: avoid; }
@media screen and (max-width: 36rem) { body { font-size: 13px; } .rulings, .street { display: block; }
  th, td { padding: .2em; } }
@page { size: A4; margin: 16mm; @bottom-right { content: counter(page) " / " counter(pages); font: 8pt sans-serif; } }
@media print { body { padding: 0; max-width: none; font-size: 9.5pt; } a { text-decoration: none; }
  .hand + .hand { break-before: page; } }
"""


class Html(str):
    __slots__ = ()


def joined(parts: Iterable[str]) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(printable(part)) for part in parts))


def tag(name: str, *content: str, **attributes: str) -> Html:
    """`kind` is the attribute `class`."""
    written = "".join(f' {"class" if key == "kind" else key}="{escape(value)}"' for key, value in attributes.items())
    return Html(f"<{name}{written}>{joined(content)}</{name}>")


def grid(headings: Sequence[str], rows: Iterable[Sequence[str]], numbers: Sequence[int] = ()) -> Html:
    """`numbers` lists the columns of numbers."""

    def row(name: str, cells: Sequence[str]) -> Html:
        kinds = [{"kind": "number"} if place in numbers else {} for place in range(len(cells))]
        return tag("tr", *(tag(name, cell, **kind) for cell, kind in zip(cells, kinds, strict=True)))

    return tag("table", tag("thead", row("th", headings)), tag("tbody", *(row("td", cells) for cells in rows)))


def facts(pairs: Iterable[tuple[str, str]]) -> Html:
    return tag("dl", *(joined([tag("dt", name), tag("dd", value)]) for name, value in pairs))


def page(title: str, lang: str, *body: str) -> str:
    """It loads nothing and runs nothing, and tells the browser so."""
    return (
        f'<!doctype html>\n<html lang="{escape(lang)}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        f"{tag('title', title)}<style>{STYLE}</style></head>\n{tag('body', *body)}</html>\n"
    )
