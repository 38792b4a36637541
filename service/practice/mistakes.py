"""The named mistakes behind the drills' wrong options. Each says what went wrong, with the drill's own numbers."""

from typing import Final, NamedTuple

from tallador.text.words import Text


class Mistake(NamedTuple):
    name: Text
    why: Text


def mistake(name_en: str, name_es: str, why_en: str, why_es: str) -> Mistake:
    return Mistake(Text(name_en, name_es), Text(why_en, why_es))


MISTAKES: Final = {
    "flop_order_too_soon": mistake(
        "The flop's order, too soon",
        "El orden del flop, antes de tiempo",
        "Counting from the button is for later rounds. In this one the blinds wait for everyone else.",
        "Contar desde el botón vale para las rondas siguientes. En esta, las ciegas esperan a todos los demás.",
    ),
    "big_blind_first": mistake(
        "A blind taken for a turn",
        "Una ciega tomada por un turno",
        "Posting does not give the big blind the first word. It gets the last one.",
        "Poner la ciega grande no da la primera palabra, sino la última.",
    ),
    "button_first": mistake(
        "Starting on the button",
        "Empezar por el botón",
        "The button only marks where the count begins. Its own seat is not the one that opens.",
        "El botón solo marca desde dónde se cuenta. No es su asiento el que abre.",
    ),
    "preflop_order_kept": mistake(
        "The first round's order, kept",
        "Seguir con el orden de la primera ronda",
        "Once there is a board, nobody has a blind in front, and the count restarts at the button.",
        "Con cartas en la mesa ya nadie tiene una ciega adelante, y se vuelve a contar desde el botón.",
    ),
    "folded_seat": mistake(
        "A turn for a folded hand",
        "Un turno para quien se retiró",
        "That seat has no cards any more, so the turn passes over it.",
        "Ese asiento ya no tiene cartas, así que el turno lo saltea.",
    ),
    "any_chip_more": mistake(
        "Any amount taken for a raise",
        "Creer que cualquier monto es una subida",
        "Topping the bet of {bet:chips} is not enough. A raise must add at least {full:chips}.",
        "No alcanza con superar la apuesta de {bet:chips}. Una subida tiene que agregar {full:chips} o más.",
    ),
    "wrong_bet": mistake(
        "A raise counted from the wrong bet",
        "Una subida contada desde otra apuesta",
        "That doubles the bet, as if all of its {bet:chips} had been the raise. A full raise here adds {full:chips}.",
        "Eso duplica la apuesta, como si sus {bet:chips} fueran todos de subida. Acá una subida completa agrega "
        "{full:chips}.",
    ),
    "from_small_blind": mistake(
        "A size taken from the small blind",
        "Un monto medido con la ciega chica",
        "The small blind measures nothing. The unit is the big blind, {big:chips}.",
        "La ciega chica no mide nada. La unidad es la ciega grande, {big:chips}.",
    ),
    "pot_as_minimum": mistake(
        "A minimum tied to the pot",
        "Un mínimo atado al pozo",
        "The {pot:chips} in the pot have no bearing on the least that may be put in.",
        "Los {pot:chips} del pozo no influyen en lo mínimo que se puede poner.",
    ),
    "last_round": mistake(
        "A size carried over from the last round",
        "Arrastrar el monto de la ronda anterior",
        "Each round starts afresh. What was bet before this card sets no floor now.",
        "Cada ronda empieza de cero. Lo que se apostó antes de esta carta ya no pone ningún piso.",
    ),
    "other_rulebook": mistake(
        "The other rulebook's answer",
        "La respuesta del otro reglamento",
        "That would be right under {other}. This table plays by {book}.",
        "Eso sería correcto con el reglamento de {other}. Esta mesa juega con el de {book}.",
    ),
    "forgotten_blind": mistake(
        "A forgotten blind",
        "Olvidarse de la ciega",
        "Your blind of {in_front:chips} is already in, and counts toward the {bet:chips}.",
        "Tu ciega de {in_front:chips} ya está puesta y cuenta para llegar a {bet:chips}.",
    ),
    "other_blind": mistake(
        "The wrong blind counted",
        "Descontar la ciega equivocada",
        "Only your own chips count toward your call, and you posted {in_front:chips}.",
        "Para igualar cuentan solo tus fichas, y vos pusiste {in_front:chips}.",
    ),
    "cap_at_pot": mistake(
        "A cap below the stack: the pot",
        "Un tope menor que tus fichas: el pozo",
        "The pot, {pot:chips}, is no ceiling at a no-limit table.",
        "El pozo, de {pot:chips}, no es un techo en una mesa sin límite.",
    ),
    "cap_at_rival": mistake(
        "A cap below the stack: a rival's chips",
        "Un tope menor que tus fichas: las de un rival",
        "A shorter stack does not hold you back. Whatever nobody can match is returned to you.",
        "Que otro tenga menos no te frena. Lo que nadie pueda igualar vuelve a vos.",
    ),
    "front_left_out": mistake(
        "A forgotten blind",
        "Olvidarse de la ciega",
        "A raise is named by its total, so your blind of {in_front:chips} is added to the chips behind it.",
        "Una subida se nombra por su total: tu ciega de {in_front:chips} se suma a las fichas que te quedan.",
    ),
    "blind_pays_again": mistake(
        "A forgotten blind",
        "Olvidarse de la ciega",
        "Your blind already equals the bet, so you owe nothing.",
        "Tu ciega ya empareja la apuesta, así que no debés nada.",
    ),
    "blind_has_acted": mistake(
        "A blind taken for a turn",
        "Una ciega tomada por un turno",
        "You were made to post, and have not yet chosen anything. Raising is still open to you.",
        "Pusiste por obligación y todavía no elegiste nada. Subir sigue estando a tu alcance.",
    ),
    "check_facing_bet": mistake(
        "A check with a bet to answer",
        "Pasar con una apuesta pendiente",
        "There is a bet of {bet:chips}. Staying in costs chips now.",
        "Hay una apuesta de {bet:chips}. Ahora seguir en la mano cuesta fichas.",
    ),
    "short_as_full": mistake(
        "A short all-in taken for a full raise",
        "Tomar un all-in corto por una subida completa",
        "Since your move the bet has grown by only {growth:chips}. It would take {full:chips} to give you another "
        "raise.",
        "Desde tu jugada la apuesta creció apenas {growth:chips}. Harían falta {full:chips} para darte otra subida.",
    ),
    "short_sets_size": mistake(
        "A size taken from a short all-in",
        "Medir la subida con un all-in corto",
        "The little that a short all-in adds never becomes the measure. A full raise is still {full:chips}.",
        "Lo poco que agrega un all-in corto nunca pasa a ser la medida. La subida completa sigue siendo {full:chips}.",
    ),
    "short_left_out": mistake(
        "A raise counted from the wrong bet",
        "Una subida contada desde otra apuesta",
        "Short or not, the all-in took the bet to {bet:chips}, and everything is counted from there.",
        "Corto o no, el all-in llevó la apuesta a {bet:chips}, y todo se cuenta desde ahí.",
    ),
    "full_as_short": mistake(
        "A full all-in taken for a short one",
        "Tomar un all-in completo por uno corto",
        "Being all-in does not make a raise short. This one added {growth:chips}, which is a full raise.",
        "Ir all-in no vuelve corta una subida. Esta agregó {growth:chips}, que es una subida completa.",
    ),
    "closed_for_all": mistake(
        "Closing the betting for everyone",
        "Cerrar las apuestas para todos",
        "A short all-in holds back only those who had acted before it, and you had not.",
        "Un all-in corto frena solo a quienes habían hablado antes, y no es tu caso.",
    ),
    "not_added_up": mistake(
        "Short all-ins taken one by one",
        "Mirar los all-in cortos de a uno",
        "Together they added {growth:chips} since your move. Some rooms would agree with you, but this table adds "
        "them up.",
        "Juntos agregaron {growth:chips} desde tu jugada. Otra sala podría darte la razón, pero esta mesa los suma.",
    ),
    "nobody_to_raise": mistake(
        "A raise with nobody to answer it",
        "Subir sin nadie que pueda responder",
        "Your only rival has no chips left, so there is nobody to raise.",
        "Tu único rival ya no tiene fichas, así que no hay a quién subirle.",
    ),
    "button_stays": mistake(
        "A button held back",
        "Un botón que no avanza",
        "Nothing here keeps the button where it was.",
        "Acá no hay nada que retenga el botón donde estaba.",
    ),
    "button_to_empty_seat": mistake(
        "A button passed to an empty seat",
        "Pasar el botón a un asiento vacío",
        "The button is not handed on to a player who has gone.",
        "El botón no se le pasa a quien ya se fue.",
    ),
    "button_jumps": mistake(
        "A button moved too far",
        "Un botón que avanza de más",
        "That takes the button past the seat where it belongs, and the blinds with it.",
        "Así el botón se pasa del asiento que le toca, y las ciegas con él.",
    ),
    "needless_dead_blind": mistake(
        "A dead blind that is not due",
        "Una ciega muerta que no corresponde",
        "There is a player to post the small blind in this hand.",
        "En esta mano hay quien ponga la ciega chica.",
    ),
}
