"""Click's commands, options and usage errors, in Spanish as well as English."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import click

from tallador.cli.language import say
from tallador.text.amounts import BadAmount, read_amount, read_percent
from tallador.text.errors import BadInput, located
from tallador.text.words import Phrase, Text

_USAGE = Text("Usage: ", "Uso: ")
_OPTIONS = Text("Options", "Opciones")
_COMMANDS = Text("Commands", "Comandos")
_OPTIONS_WORD = Text("[OPTIONS]", "[OPCIONES]")
_HELP = Text("Show this help.", "Muestra esta ayuda.")
_DEFAULT = Text("{help} [default: {default}]", "{help} [por defecto: {default}]")

_SEE_HELP = Text("{problem} See `{command} --help`.", "{problem} Mirá `{command} --help`.")
_NO_OPTION = Text("There is no option {name}.", "No existe la opción {name}.")
_NO_COMMAND = Text("There is no command {name}.", "No existe el comando {name}.")
_MISSING = Text("{name} is missing.", "Falta {name}.")
_NEEDS_VALUE = Text("{name} is missing its value, or takes none.", "A {name} le falta su valor, o no lleva ninguno.")
_EXTRA = Text("There are too many arguments: {extra}", "Sobran argumentos: {extra}")
_UNUSABLE = Text("These arguments cannot be used ({detail}).", "No se pueden usar estos argumentos ({detail}).")
_NOT_A_CHOICE = Text("{name} must be {choices:or}, not {value!r}.", "{name} debe ser {choices:or}, no {value!r}.")
_NOT_WHOLE = Text(
    "{name} must be a whole number from {least:count} to {most:count}, not {value!r}.",
    "{name} debe ser un número entero de {least:count} a {most:count}, no {value!r}.",
)
_NOT_BLINDS = Text(
    "{name} names both blinds, such as 500/1,000, not {value!r}.",
    "{name} indica las dos ciegas, como 500/1.000, no {value!r}.",
)


class Option(click.Option):
    def __init__(self, *declarations: Any, words: Text, **settings: Any) -> None:
        super().__init__(*declarations, **settings)
        self.words = words
        self.stated_default = settings.get("default")

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        record = super().get_help_record(ctx)
        if record is None:
            return None
        shown = self.stated_default is not None and not self.is_flag
        return record[0], say(_DEFAULT, help=self.words, default=self.stated_default) if shown else say(self.words)


class Command(click.Command):
    def __init__(self, *arguments: Any, words: Text, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.words = words

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.options_metavar = say(_OPTIONS_WORD)
        formatter.write_usage(ctx.command_path, " ".join(self.collect_usage_pieces(ctx)), prefix=say(_USAGE))
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(say(self.words))
        if isinstance(self, click.Group):
            with formatter.section(say(_COMMANDS)):
                formatter.write_dl([(name, _first_sentence(command)) for name, command in self.commands.items()])
        records = [parameter.get_help_record(ctx) for parameter in self.params if isinstance(parameter, Option)]
        with formatter.section(say(_OPTIONS)):
            formatter.write_dl([*filter(None, records), ("-h, --help", say(_HELP))])


class Group(Command, click.Group):
    pass


def _first_sentence(command: click.Command) -> str:
    return re.split(r"(?<=\.)\s", say(command.words))[0] if isinstance(command, Command) else ""


def command(name: str, en: str, es: str) -> Callable[[Callable[..., Any]], Command]:
    return click.command(name, cls=Command, words=Text(en, es))


def option(*declarations: str, en: str, es: str, **settings: Any) -> Callable[[Any], Any]:
    return click.option(*declarations, cls=Option, words=Text(en, es), **settings)


class Whole(click.ParamType[int]):
    """A count, which may have its thousands marked."""

    name = "N"

    def __init__(self, least: int = 0, most: int = 2**53) -> None:
        self.least = least
        self.most = most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        with suppress(BadAmount):
            if self.least <= (number := _whole(value)) <= self.most:
                return number
        raise BadInput(_NOT_WHOLE.of(name=_name_of(param), least=self.least, most=self.most, value=str(value)[:40]))


class Chips(Whole):
    """An amount. Its refusal says why it was not understood."""

    name = "CHIPS"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        with _naming(param):
            return super().convert(_whole(value), param, ctx)


class Blinds(click.ParamType[tuple[int, int]]):
    name = "SMALL/BIG"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> tuple[int, int]:
        if value.count("/") != 1:
            raise BadInput(_NOT_BLINDS.of(name=_name_of(param), value=value[:40]))
        small, big = (Chips().convert(blind, param, ctx) for blind in value.split("/"))
        return small, big


class Percent(click.ParamType[int]):
    """Gives basis points."""

    name = "PERCENT"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        with _naming(param):
            return read_percent(value)


def _whole(value: Any) -> int:
    return read_amount(str(value).replace("_", ""))


@contextmanager
def _naming(param: click.Parameter | None) -> Iterator[None]:
    try:
        yield
    except BadAmount as error:
        raise BadInput(located(_name_of(param), None, error.cause) if param else error.cause) from None


class OneOf(click.ParamType[str]):
    name = "CHOICE"

    def __init__(self, *choices: str, spanish: Mapping[str, str] | None = None) -> None:
        """`spanish` has other words for some of the choices."""
        self._choices = choices
        self._spanish = spanish or {}

    @property
    def choices(self) -> tuple[str, ...]:
        return self._choices

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return "|".join(self.choices)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        chosen = self._spanish.get(str(value).lower(), str(value).lower())
        if chosen not in self.choices:
            raise BadInput(_NOT_A_CHOICE.of(name=_name_of(param), choices=self.choices, value=str(value)[:40]))
        return chosen


def _name_of(param: click.Parameter | None) -> str:
    return "" if param is None else param.opts[-1] if isinstance(param, click.Option) else param.human_readable_name


def usage_problem(error: click.UsageError) -> Phrase:
    return _SEE_HELP.of(problem=_problem(error), command="tallador" if error.ctx is None else error.ctx.command_path)


def _problem(error: click.UsageError) -> Phrase:
    if isinstance(error, click.NoSuchOption):
        return _NO_OPTION.of(name=error.option_name)
    if isinstance(error, click.MissingParameter):
        return _MISSING.of(name=_name_of(error.param))
    if isinstance(error, click.BadOptionUsage):
        return _NEEDS_VALUE.of(name=error.option_name)
    quoted: Sequence[str] = re.findall(r"['(](.*?)[')]", error.message)
    if quoted and error.message.startswith("No such command"):
        return _NO_COMMAND.of(name=quoted[0])
    if quoted and error.message.startswith("Got unexpected extra"):
        return _EXTRA.of(extra=quoted[0])
    return _UNUSABLE.of(detail=error.message)
