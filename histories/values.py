"""Cards, amounts and names as files write them."""

import re
from decimal import Decimal
from typing import Final

from tallador.events.cards import CARDS, UNKNOWN
from tallador.events.limits import MAX_CHIPS, MAX_NAME, MAX_SCALE, MAX_SEATS
from tallador.histories.record import Player, Unreadable
from tallador.text.words import Text, printable

_NOT_CARDS = Text(
    "{text!r} is not a list of cards. Write each as As, Td or 7h, and an unknown one as ??.",
    "{text!r} no es una lista de cartas. Escribí cada una como As, Td o 7h, y una desconocida como ??.",
)
_BAD_AMOUNT = Text(
    "The amount {amount} is negative, has more than {places:# decimal place|# decimal places}, or is over "
    "{most:count} chips.",
    "El monto {amount} es negativo, tiene más de {places:# decimal|# decimales} o supera las {most:count} fichas.",
)
_SEAT_COUNT = Text(
    "A hand needs 2 to {most} players, each in a different seat from 1 to {most}. This one has seats {seats:and}.",
    "Una mano necesita de 2 a {most} jugadores, en asientos distintos del 1 al {most}. Esta tiene los asientos "
    "{seats:and}.",
)
OTHER_GAME = Text("This is not no-limit Texas Hold'em: {game}.", "Esto no es Texas Hold'em sin límite: {game}.")
BOMB_POT = Text("a bomb pot, with no blinds", "un bomb pot, sin ciegas")

_SUITS: Final = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", " ,\xa0\t\ufe0f\ufe0e")
_CARD: Final = re.compile(r"(10|[2-9TJQKA?])([cdhs?])", re.IGNORECASE)


def cards_in(text: str) -> tuple[str, ...]:
    """A card that is known only in part counts as unknown."""
    quick = tuple([text[place : place + 2] for place in range(0, len(text), 2)])
    if CARDS.issuperset(quick):
        return quick
    bare = text.translate(_SUITS)
    found = _CARD.findall(bare)
    if sum(len(rank) + 1 for rank, _ in found) != len(bare):
        raise Unreadable(_NOT_CARDS.of(text=text[:60]))
    cards = [("T" if rank == "10" else rank.upper()) + suit.lower() for rank, suit in found]
    return tuple(UNKNOWN if "?" in card else card for card in cards)


def scale_of(amounts: list[int | Decimal | None]) -> int:
    """The fewest decimal places that make every amount whole."""
    places = 0
    for amount in amounts:
        if amount is not None and not isinstance(amount, int):
            places = max(places, -int(amount.normalize().as_tuple().exponent))
    return min(MAX_SCALE, places)


def chips(amount: int | Decimal, scale: int) -> int:
    if scale == 0 and isinstance(amount, int) and 0 <= amount <= MAX_CHIPS:
        return amount
    if 0 <= amount <= MAX_CHIPS:
        scaled = amount * 10**scale
        if scaled <= MAX_CHIPS and scaled % 1 == 0:
            return int(scaled)
    raise bad_amount(amount, scale)


def written(amount: int, scale: int) -> str:
    """Plain, as exports write it. Three decimal places would read back as thousands."""
    return f"{Decimal(amount).scaleb(-scale):f}" + "0" * (scale == 3)


def bad_amount(amount: int | Decimal, scale: int) -> Unreadable:
    return Unreadable(_BAD_AMOUNT.of(amount=str(amount)[:40], places=scale, most=MAX_CHIPS))


def name_in(text: str) -> str | None:
    """Of a table or a dealer, as a session accepts it."""
    return printable(text).strip()[:MAX_NAME].strip() or None


def seated(players: list[Player]) -> list[Player]:
    """Checks the seats, and makes each name one that a table accepts: printable, short, and its own."""
    seats = [player.seat for player in players]
    if len(set(seats)) != len(seats) or len(seats) < 2 or min(seats) < 1 or max(seats) > MAX_SEATS:
        raise Unreadable(_SEAT_COUNT.of(most=MAX_SEATS, seats=seats[:12]))
    taken: set[str] = set()
    for player in players:
        given = player.name if player.name.isalnum() else printable(player.name).strip()
        name = given[:MAX_NAME] or f"p{player.seat}"
        copy = 1
        while name in taken:
            copy += 1
            name = f"{given[: MAX_NAME - 5]} ({copy})".lstrip()
        taken.add(name)
        player.name = name
    return players
