"""Which language to speak, known before the arguments are parsed so that help and usage errors speak it too."""

import locale
import os
import re
import sys
from collections.abc import Sequence
from contextvars import ContextVar
from typing import Any

from tallador.text.words import Lang, Text

LANGUAGE: ContextVar[Lang] = ContextVar("language", default="en")


def language_for(arguments: Sequence[str]) -> Lang:
    for place, argument in reversed(list(enumerate(arguments))):
        if argument == "--lang" and place + 1 < len(arguments):
            return _named(arguments[place + 1])
        if argument.startswith("--lang="):
            return _named(argument.removeprefix("--lang="))
    for variable in ("TALLADOR_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(variable):
            return _named(os.environ[variable])
    if sys.platform == "win32":
        import ctypes

        return _named(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    return _named(locale.getlocale()[0] or "")


def _named(name: str) -> Lang:
    return "es" if re.match(r"(es|spanish)($|[^a-z])", name.lower()) else "en"


def say(text: Text, scale: int = 0, /, **values: Any) -> str:
    return text.say(LANGUAGE.get(), scale, **values)
