"""Fills a template. Whatever it is given is text, and is escaped."""

from functools import cache
from typing import TYPE_CHECKING, Any

from tallador.text.words import Lang, Phrase, Text, printable

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, lang: Lang, /, **values: Any) -> str:
    """A `Text` or a `Phrase` among the values is said in `lang`."""
    return _environment(lang).get_template(template).render(lang=lang, **values)


@cache
def _environment(lang: Lang) -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    def shown(value: Any) -> Any:
        if isinstance(value, Text | Phrase):
            return value.say(lang)
        return printable(value) if type(value) is str else value  # What a macro returns is a subclass, and is markup.

    return Environment(
        loader=PackageLoader("tallador.templates", ""),
        autoescape=True,
        finalize=shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
