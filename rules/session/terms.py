"""Which terms a rulebook allows."""

from typing import Final

from tallador.events.base import Event
from tallador.events.opening.rulebooks import Feature, Rulebook, rulebook_of
from tallador.events.opening.terms import Terms
from tallador.events.session import SessionOpened
from tallador.projections.table import Table
from tallador.rules.commands import OpenSession
from tallador.rules.messages import terms as say
from tallador.rules.ruling import Ruling
from tallador.rules.session.naming import name_faults
from tallador.text.words import Text

_FEATURES: Final[dict[Feature, Text]] = {
    "antes": say.ANTES,
    "straddles": say.STRADDLES,
    "extra_blinds": say.EXTRA_BLINDS,
    "runs": say.RUNS,
    "caps": say.CAPS,
    "cash_outs": say.CASH_OUTS,
    "other_odd_chips": say.OTHER_ODD_CHIPS,
}
TERMS_OF_RULE: Final = {  # Where to point when a rule refuses the terms.
    "table.size": ("players", "seats"),
    "session.duration": ("minutes",),
    "blind.amounts": ("small_blind", "big_blind"),
    "bet.whole-chips": ("chip", "small_blind", "big_blind"),
    "buy-in.limits": ("min_buy_in", "max_buy_in"),
    "fee.rake": ("rake_basis_points",),
    "fee.seat": ("seat_fee", "time_charge"),
    "raise.minimum": ("full_raise",),
    "button.move": ("button",),
    "feature.not-described": ("ante", "big_blind_ante", "cap", "odd_chips"),
}


def judge_opening(table: Table, command: OpenSession, at: int) -> list[Ruling]:
    return forbidden(command.terms) + name_faults(command.table)


def record_opening(table: Table, command: OpenSession, at: int) -> list[Event]:
    return [SessionOpened(at, command.terms, command.origin, command.opened, command.table)]


def forbidden(terms: Terms) -> list[Ruling]:
    book = rulebook_of(terms)
    return [
        *size_faults(book, terms.seats),
        *_length_faults(book, terms.minutes),
        *_money_faults(book, terms),
        *_play_faults(book, terms),
    ]


def size_faults(book: Rulebook, players: int) -> list[Ruling]:
    if players < book.min_players:
        return [say.TOO_FEW_TO_START.of(least=book.min_players, players=players)]
    if players > book.max_players:
        return [say.TOO_MANY.of(most=book.max_players, players=players)]
    return []


def _length_faults(book: Rulebook, minutes: int | None) -> list[Ruling]:
    if minutes == book.minutes:
        return []
    if minutes is None:
        return [say.NO_CLOCK.of(minutes=book.minutes)]
    if book.least_minutes is None:
        return [say.FIXED_LENGTH.of(minutes=book.minutes)]
    return [say.TOO_SHORT.of(least=book.least_minutes, minutes=minutes)] if minutes < book.least_minutes else []


def _money_faults(book: Rulebook, terms: Terms) -> list[Ruling]:
    faults = []
    small, big, rate = terms.small_blind, terms.big_blind, terms.rake_basis_points
    if not 0 < small <= big:
        faults.append(say.BLINDS_OUT_OF_ORDER.of(small=small, big=big))
    elif book.half_small_blind and 2 * small != big:
        faults.append(say.NOT_HALF.of(small=small, big=big))
    if small % terms.chip or big % terms.chip:
        faults.append(say.BLINDS_NOT_WHOLE_CHIPS.of(chip=terms.chip, small=small, big=big))
    if terms.max_buy_in is not None and terms.min_buy_in > terms.max_buy_in:
        faults.append(say.LIMITS_CROSS.of(least=terms.min_buy_in, most=terms.max_buy_in))
    if rate and not book.max_rake_basis_points:
        faults.append(say.NO_RAKE_RATE.of(basis_points=rate))
    elif rate > book.max_rake_basis_points:
        faults.append(say.RATE_TOO_HIGH.of(basis_points=rate, most_basis_points=book.max_rake_basis_points))
    if terms.seat_fee and not book.seat_fee:
        faults.append(say.NO_SEAT_FEE.of(fee=terms.seat_fee))
    if terms.time_charge and not book.time_charge:
        faults.append(say.NO_TIME_CHARGE.of(fee=terms.time_charge))
    return faults


def _play_faults(book: Rulebook, terms: Terms) -> list[Ruling]:
    faults = []
    if terms.full_raise != book.full_raise and not book.table_chooses_play:
        faults.append(say.OTHER_FULL_RAISE.of())
    if terms.button != book.button and not book.table_chooses_play:
        faults.append(say.OTHER_BUTTON.of())
    if terms.ante or terms.big_blind_ante:
        faults += feature_faults(book, "antes")
    if terms.cap is not None:
        faults += feature_faults(book, "caps")
    if terms.odd_chips != "one_each":
        faults += feature_faults(book, "other_odd_chips")
    return faults


def feature_faults(book: Rulebook, feature: Feature, **where: int) -> list[Ruling]:
    """For something that only card rooms and sites describe."""
    return [] if feature in book.features else [say.NOT_DESCRIBED.of(feature=_FEATURES[feature], **where)]
