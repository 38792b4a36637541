"""Asking what the floor rules. The right option is the engine's remedy, and each other one is a named mistake."""

from collections.abc import Iterable

from tallador.events.incidents import Incident
from tallador.practice.drill import Choice, Drill, distinct
from tallador.projections.table import Table
from tallador.rules.commands import CallFloor
from tallador.rules.decide import judge
from tallador.rules.floor.calls import ruling_on
from tallador.rules.floor.remedy import FloorRuling
from tallador.text.words import Phrase, Text

Outcome = tuple[str, int | None]  # A kind of remedy, and the total if it is a raise.

_QUESTION = Text("{told} What does the floor rule?", "{told} ¿Qué resuelve el jefe de sala?")
_OUTCOMES = {
    "call": Text("It is only a call", "Solo iguala"),
    "raise": Text("It is a raise to {to:chips}", "Es una subida a {to:chips}"),
    "ask": Text("The player is asked, and chooses", "Se le pregunta al jugador, y elige"),
    "dead_hand": Text("That hand is dead", "Esa mano queda muerta"),
    "binding": Text("The early raise binds", "La subida adelantada obliga"),
    "released": Text("It does not bind, and every option is open", "No obliga, y tiene todas sus opciones"),
    "misdeal": Text("Misdeal: the hand is dealt again", "Se reparte de nuevo toda la mano"),
    "replace_card": Text(
        "The card is replaced, and is the first burn", "Se reemplaza la carta, y es la primera quemada"
    ),
    "stands": Text("Play goes on as it is", "Se sigue jugando como está"),
    "void": Text("The hand is void, and is not dealt again", "La mano se anula, y no se reparte de nuevo"),
    "redeal": Text(
        "The round is finished, and the card is dealt again", "Se termina la ronda, y se vuelve a dar la carta"
    ),
}


def outcome_of(ruling: FloorRuling) -> Outcome:
    remedy = ruling.remedy
    return remedy.kind, remedy.to if remedy.kind == "raise" else None


def about(table: Table, incident: Incident, told: Phrase, wrong: Iterable[tuple[Outcome, str]]) -> Drill:
    """`wrong` may hold the right outcome too, since that depends on the rulebook. It is then left out."""
    faults = judge(table, CallFloor(incident), 0)
    assert not faults, faults
    drill = ruled(table, ruling_on(table, incident), told, wrong)
    drill.incident = incident
    return drill


def ruled(table: Table, ruling: FloorRuling, told: Phrase, wrong: Iterable[tuple[Outcome, str]]) -> Drill:
    right, *others = [
        Choice(outcome, _OUTCOMES[outcome[0]].of(to=outcome[1]), why)
        for outcome, why in [(outcome_of(ruling), None), *wrong]
    ]
    numbers = {"bet": table.reopen.bet, "full": table.reopen.full_raise}
    counts = table.rulebook.conventions
    numbers |= {"moves": counts.substantial_moves, "with_chips": counts.substantial_moves_with_chips}
    rulings = [ruling.finding, ruling.remedy.words]
    choices = distinct(right, others)
    return Drill(table, "floor", _QUESTION.of(told=told), choices, rulings, numbers=numbers, remedy=ruling.remedy)
