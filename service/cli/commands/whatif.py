"""`whatif`."""

from typing import TYPE_CHECKING, Any

import click

from tallador.cli.bilingual import OneOf, Whole, command, option
from tallador.cli.commands.simulate import player_option
from tallador.cli.common import RULEBOOK, db_option, json_option, names_a_session, open_store
from tallador.cli.hands import audited, hand_option
from tallador.cli.language import LANGUAGE, say
from tallador.cli.output import print_error, print_json, print_line, print_table
from tallador.text.words import Text, printable

if TYPE_CHECKING:
    from tallador.events.opening.rulebooks import Book
    from tallador.whatif.question import Hand

_TURN = Text("To act: {player}, who may {ways:or}.", "Habla {player}, que puede {ways:or}.")
_TRY = Text(
    "Try another move with --move, and another moment with --at. --moments lists them.",
    "Probá otra jugada con --move, y otro momento con --at. --moments los enumera.",
)
_NOT_PLAYED = Text("Cannot be played. {text} {why}", "No se puede jugar. {text} {why}")
_CITE = Text("To cite it in a dispute:", "Para citarlo en una disputa:")
_MOMENT_HEADINGS = (Text("Moment", "Momento"), Text("Just before", "Justo antes"), Text("To act", "Habla"))


class _Style(OneOf):
    @property
    def choices(self) -> tuple[str, ...]:
        from tallador.simulator.players.styles import STYLES

        return tuple(STYLES)


@command(
    "whatif",
    "Play a hand on with another move, the other rulebook or each of the floor's choices. It gives each player's "
    "expected chips, and stores nothing. Unless only cards are to come, it is an estimate that rests on assumed "
    "players.",
    "Sigue una mano con otra jugada, el otro reglamento o cada opción de la sala. Da las fichas esperadas de cada "
    "jugador, y no guarda nada. Salvo que solo falten cartas, es una estimación que depende de jugadores supuestos.",
)
@click.argument("name", metavar="FILE|SESSION")
@hand_option
@option(
    "--at",
    metavar="MOMENT|H:MM:SS",
    en="Start here. By default, where the hand stops, or before its last irregular step or its last move.",
    es="Empieza acá. Por defecto, donde se corta la mano, o antes de su última irregularidad o de su última jugada.",
)
@option("--moments", is_flag=True, en="Only list the hand's moments.", es="Solo enumera los momentos de la mano.")
@option(
    "--move",
    "moves",
    multiple=True,
    metavar="MOVE",
    en='Another move for whoever is to act: fold, call, "raise to 6,000", all-in. Repeat it to compare several.',
    es='Otra jugada de quien habla: "se retira", iguala, "sube a 6.000", all-in. Repetila para comparar varias.',
)
@option(
    "--other-rulebook",
    is_flag=True,
    en="Play on under the other rulebook as well.",
    es="Sigue la mano también con el otro reglamento.",
)
@option(
    "--rulebook",
    type=RULEBOOK,
    en="Play on under this rulebook, or a room's file. By default, the hand's own.",
    es="Sigue con este reglamento, o el archivo de una sala. Por defecto, el de la mano.",
)
@option("--seat", type=Whole(1), en="Use only what this seat had seen.", es="Usa solo lo que había visto este asiento.")
@option(
    "--style",
    type=_Style(),
    en="Assume that everyone plays so. By default, a mix.",
    es="Supone que todos juegan así. Por defecto, una mezcla.",
)
@option(
    "--samples", type=Whole(100, 100_000), default=2000, en="How many hands to simulate.", es="Cuántas manos simular."
)
@option(
    "--seed",
    type=Whole(0, 2**32 - 1),
    default=0,
    en="The same seed gives the same answer.",
    es="La misma semilla da la misma respuesta.",
)
@player_option
@db_option
@json_option
def whatif(
    name: str, hand: str | None, rulebook: "Book | None", moments: bool, db: str, as_json: bool, **asked: Any
) -> int:
    from tallador.whatif.answer import moments_told, what_if
    from tallador.whatif.question import Question

    stored = names_a_session(name)
    chosen = _stored(name, hand, asked["at"], rulebook, db) if stored else _typed(name, hand, rulebook, db)
    if chosen is None:
        return 2
    if moments:
        _list(moments_told(chosen, LANGUAGE.get()), as_json)
        return 0
    answer = what_if(chosen, Question(**asked), LANGUAGE.get())
    if as_json:
        print_json(answer)
    else:
        _tell(answer, hint=not asked["moves"])
    return 0


def _stored(name: str, hand: str | None, at: str | None, rulebook: "Book | None", db: str) -> "Hand":
    from tallador.simulator.session.from_seed import load
    from tallador.whatif.question import stored_hand

    with open_store(db) as store:
        log = load(store, name)
    return stored_hand(log.id, log.events, None if hand is None else Whole(1).convert(hand, None, None), at, rulebook)


def _typed(name: str, hand: str | None, rulebook: "Book | None", db: str) -> "Hand | None":
    """None once it has said why the hand cannot be read."""
    from tallador.cli.rulings import why_unread
    from tallador.whatif.question import rulings_on_one_hand, typed_hand

    rulings = rulings_on_one_hand(name, audited([name], rulebook, hand, db))
    if rulings[0].error is None:
        return typed_hand(rulings)
    for line in why_unread(rulings[0]):
        print_error(line)
    return None


def _list(moments: list[dict[str, Any]], as_json: bool) -> None:
    if as_json:
        for moment in moments:
            print_json(moment)
    else:
        print_table(_MOMENT_HEADINGS, [(each["at"], each["text"], each["player"] or "") for each in moments], (0,))


def _tell(answer: dict[str, Any], *, hint: bool) -> None:
    print_line(answer["title"], "bold")
    print_line(answer["moment"])
    if (turn := answer["turn"]) is not None:
        print_line(say(_TURN, player=turn["player"], ways=turn["ways"]))
    print_line(answer["caution"], "bold")
    for number, branch in enumerate(answer["branches"], 1):
        print_line()
        print_line(f"{number}. {branch['text']}", "bold")
        print_line(f"{branch['method']}.")
        print_table([Text(each, each) for each in branch["headings"]], branch["rows"], (1, 2, 3))
    print_line()
    for refused in answer["refused"]:
        print_line(say(_NOT_PLAYED, text=refused["text"], why=refused["why"]))
    for words in answer["rests_on"]:
        print_line(f"- {printable(words)}")
    print_line()
    print_line(say(_CITE), "bold")
    print_line(answer["citation"])
    if hint:
        print_line()
        print_line(say(_TRY))
