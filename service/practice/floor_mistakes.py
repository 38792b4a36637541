"""The named mistakes behind the wrong rulings."""

from typing import Final

from tallador.practice.mistakes import mistake

FLOOR_MISTAKES: Final = {
    "asked_afterwards": mistake(
        "Letting the player choose afterwards",
        "Dejar que elija después",
        "By then the player has seen the table react. What was said and pushed decides.",
        "Para entonces ya vio cómo reaccionó la mesa. Decide lo que dijo y lo que puso.",
    ),
    "hand_killed": mistake(
        "A hand killed for no reason",
        "Matar una mano sin motivo",
        "This can be put right with the hand still live.",
        "Esto se corrige con la mano viva.",
    ),
    "chip_at_its_value": mistake(
        "One chip taken at its value",
        "Tomar una sola ficha por su valor",
        'A lone chip counts in full only with no bet to face, or after "raise".',
        "Una ficha sola cuenta entera únicamente si no hay apuesta, o después de decir «subo».",
    ),
    "change_taken_for_a_raise": mistake(
        "Change taken for a raise",
        "Tomar el vuelto por una subida",
        "With a chip less, the {bet:chips} would not be covered. What is over is change, and obliges to nothing.",
        "Con una ficha menos no se cubrían los {bet:chips}. Lo que sobra es vuelto, y no obliga a nada.",
    ),
    "chips_only_added": mistake(
        "Only adding up the chips",
        "Solo sumar las fichas",
        "First take one of the smallest away, and see whether the rest still makes {bet:chips}.",
        "Primero sacá una de las más chicas, y fijate si el resto todavía llega a {bet:chips}.",
    ),
    "other_full_raise": mistake(
        "The other rulebook's full raise",
        "La subida completa del otro reglamento",
        "That is the ruling under {other}. Under {book}, a full raise here is {full:chips}.",
        "Eso se resuelve con {other}. Con {book}, acá una subida completa es {full:chips}.",
    ),
    "under_half": mistake(
        "Any extra taken for a raise",
        "Tomar cualquier sobrante por una subida",
        "A full raise is {full:chips}, and the chips add less than half of it.",
        "Una subida completa es {full:chips}, y las fichas agregan menos de la mitad.",
    ),
    "no_half_rule_here": mistake(
        "A short raise made up",
        "Hacer completar una subida corta",
        "This room has no half rule. In silence, it takes the full {full:chips} more to raise.",
        "Esta sala no usa la regla de la mitad. En silencio, para subir hay que agregar los {full:chips} completos.",
    ),
    "short_raise_left": mistake(
        "A short raise left as it is",
        "Dejar como está una subida corta",
        "Only an all-in may add less than a full raise, which is {full:chips}.",
        "Solo un all-in puede agregar menos que una subida completa, que es {full:chips}.",
    ),
    "half_rule_forgotten": mistake(
        "The half rule forgotten",
        "Olvidar la regla de la mitad",
        "A full raise is {full:chips}. Whoever adds half of it or more must make it up.",
        "Una subida completa es {full:chips}. Quien agrega la mitad o más debe completarla.",
    ),
    "full_raise_cut": mistake(
        "A legal raise cut down",
        "Recortar una subida válida",
        "A full raise is {full:chips}. The chips add at least that, so all of them play.",
        "Una subida completa es {full:chips}. Las fichas agregan al menos eso, así que juegan todas.",
    ),
    "both_motions": mistake(
        "Both motions counted",
        "Contar los dos movimientos",
        "Between them the player could watch the others. A raise in two motions needs its amount said first.",
        "Entre uno y otro pudo mirar a los demás. Para subir en dos movimientos hay que cantar antes el monto.",
    ),
    "second_motion_raises": mistake(
        "A raise that nobody announced",
        "Una subida que nadie cantó",
        'The least raise would be due had "raise" been said. The first motion was just the {bet:chips}.',
        "La subida mínima correspondería si hubiera dicho «subo». El primer movimiento fue de {bet:chips} justos.",
    ),
    "the_later_counts": mistake(
        "Going by what came second",
        "Guiarse por lo que vino después",
        "When words and chips differ, whichever came first is the move.",
        "Cuando las palabras y las fichas no coinciden, vale lo que vino primero.",
    ),
    "always_binds": mistake(
        "Binding though the bet changed",
        "Obligar aunque cambió la apuesta",
        "The early move was made against another bet. The bet is now {bet:chips}.",
        "La jugada adelantada se hizo frente a otra apuesta. Ahora la apuesta es {bet:chips}.",
    ),
    "never_binds": mistake(
        "Released though nothing changed",
        "Liberar aunque nada cambió",
        "The bet is still {bet:chips}. If the move could be taken back, making it early would be a free test.",
        "La apuesta sigue en {bet:chips}. Si se pudiera retirar la jugada, adelantarse sería un tanteo gratis.",
    ),
    "never_binds_here": mistake(
        "Another room's convention",
        "La convención de otra sala",
        "This room's rulebook has an early move taken back.",
        "El reglamento de esta sala manda retirar la jugada adelantada.",
    ),
    "early_raise_cut": mistake(
        "An early raise cut to a call",
        "Convertir la subida adelantada en igualar",
        "It either binds as a raise, or does not bind at all.",
        "O bien obliga como subida, o no obliga a nada.",
    ),
    "any_card_misdeals": mistake(
        "A misdeal for any exposed card",
        "Repartir de nuevo por cualquier carta vista",
        "That is for the first two cards off the deck, or for two exposed cards.",
        "Eso es para las dos primeras cartas que salen del mazo, o para dos cartas vistas.",
    ),
    "first_cards_replaced": mistake(
        "One of the first two cards replaced",
        "Reemplazar una de las dos primeras cartas",
        "Only a later card is replaced. This was one of the first two off the deck.",
        "Solo se reemplaza una carta posterior. Esta fue una de las dos primeras que salieron del mazo.",
    ),
    "seen_card_kept": mistake(
        "Playing a card that all have seen",
        "Jugar con una carta que vieron todos",
        "Nobody keeps a card that the dealer exposed, however good it is.",
        "Nadie se queda con una carta que mostró el tallador, por buena que sea.",
    ),
    "misdeal_too_late": mistake(
        "A misdeal after substantial action",
        "Repartir de nuevo tras la acción sustancial",
        "It takes {moves:# move|# moves}, or {with_chips} if one puts in chips, and there have been enough.",
        "Hace falta llegar a {moves:# jugada|# jugadas}, o a {with_chips} si en alguna se ponen fichas, y ya se llegó.",
    ),
    "too_late_too_soon": mistake(
        "Substantial action seen too soon",
        "Ver acción sustancial antes de tiempo",
        "It takes {moves:# move|# moves}, or {with_chips} if one puts in chips. Blinds do not count.",
        "Hace falta llegar a {moves:# jugada|# jugadas}, o a {with_chips} si en alguna se ponen fichas. Las ciegas no "
        "cuentan.",
    ),
    "voided": mistake(
        "A hand voided for no reason",
        "Anular una mano sin motivo",
        "That is for a bad deck, such as one with a card twice.",
        "Eso es para un mazo defectuoso, como uno con una carta repetida.",
    ),
    "early_card_kept": mistake(
        "An early card left on the board",
        "Dejar en la mesa una carta adelantada",
        "The player still to act would decide with a card that the others had not seen.",
        "Quien falta hablar decidiría con una carta que los demás no habían visto.",
    ),
    "skipped_player_blamed": mistake(
        "The skipped player blamed",
        "Culpar al jugador salteado",
        "The fault is the dealer's, and the player keeps the turn.",
        "El error es del tallador, y el jugador conserva su turno.",
    ),
}
