"""Why it is this seat's turn, and why it may or may not raise."""

from tallador.projections.table import Table
from tallador.rules.hand.options import Options, least_raise
from tallador.rules.messages import betting as say
from tallador.rules.messages.floor import SKIPPED_MAY_NOT_RAISE
from tallador.rules.ruling import Ruling
from tallador.text.words import Phrase


def ways_on(options: Options) -> list[Phrase]:
    amounts = {"to_call": options.to_call, "least": options.least, "most": options.most}
    return [say.WAYS[move].of(**amounts) for move in (*options.moves[1:], "fold")]


def absence(table: Table, seat: int) -> list[Ruling]:
    if seat in table.seats.leaving:
        return [say.LEAVING.of(seat=seat)]
    return [say.ON_A_BREAK.of(seat=seat)] if seat in table.seats.on_break else []


def raise_barred(table: Table, options: Options) -> list[Ruling]:
    """Every rule that keeps this seat from raising."""
    seat, reopen = options.seat, table.reopen
    way_on = {"seat": seat, "to_call": options.to_call, "ways": ways_on(options)}
    bars = []
    if options.no_opponent:
        bars.append((say.ONE_OPPONENT_ALL_IN if len(table.turn.live) == 2 else say.ALL_OPPONENTS_ALL_IN).of(**way_on))
    if options.not_reopened:
        growth = reopen.growth_since_acting(seat) or 0
        if growth >= reopen.full_raise:
            message = say.NOT_ADDED_UP
        else:
            message = say.NOT_REOPENED_AFTER_CHECK if reopen.only_checked(seat) else say.NOT_REOPENED
        bars.append(message.of(growth=growth, full_raise=reopen.full_raise, **way_on))
    if options.too_short:
        bars.append(say.TOO_SHORT_TO_RAISE.of(most=options.most, bet=reopen.bet, **way_on))
    if options.barred:
        bars.append(SKIPPED_MAY_NOT_RAISE.of(**way_on))
    return bars


def raise_clause(table: Table) -> str:
    """Which clause of `raise.minimum` sets the least raise now."""
    reopen = table.reopen
    if reopen.short:
        return "after-small-bet" if reopen.bet < table.terms.big_blind else "after-short"
    return "short-blind" if table.pot.most_in_front < reopen.bet else "size"


def bet_too_small(table: Table, seat: int, to: int) -> Ruling:
    terms = table.terms
    message = say.BET_UNDER_THE_STATED if terms.min_bet > terms.big_blind else say.BET_TOO_SMALL
    return message.of(seat=seat, to=to, least=max(terms.big_blind, terms.min_bet))


def raise_sizes(table: Table) -> dict[str, int]:
    reopen = table.reopen
    return {"bet": reopen.bet, "full_raise": reopen.full_raise, "least": least_raise(table)}


def rests_on_adding_up(table: Table, seat: int) -> list[Ruling]:
    reopen = table.reopen
    if reopen.status(seat) != "added_up":
        return []
    return [say.ADDED_UP.of(seat=seat, growth=reopen.growth_since_acting(seat), full_raise=reopen.full_raise)]


def why_reopened(table: Table, seat: int) -> list[Ruling]:
    """For a seat that has acted, and faces a full raise since."""
    reopen = table.reopen
    if reopen.status(seat) != "reopened":
        return []
    return [say.REOPENED.of(seat=seat, growth=reopen.growth_since_acting(seat), full_raise=reopen.full_raise)]


def why_this_turn(table: Table, seat: int) -> Ruling:
    turn = table.turn
    if turn.moves:
        return say.NEXT_IN_TURN.of(seat=seat)
    return {"preflop": say.OPENS_PREFLOP, "flop": say.OPENS_FLOP}.get(turn.street, say.OPENS_LATER).of(seat=seat)


def why_these_options(table: Table, options: Options) -> list[Ruling]:
    seat = options.seat
    if not options.may_raise:
        return absence(table, seat) or raise_barred(table, options)
    if "bet" in options.moves:
        stated = table.terms.min_bet > table.terms.big_blind
        return [] if stated else [say.LEAST_BET.of(seat=seat, least=table.terms.big_blind)]
    reasons = [] if options.to_call else [say.BLIND_MAY_RAISE.of(seat=seat)]
    return [*reasons, *rests_on_adding_up(table, seat), say.LEAST_RAISE[raise_clause(table)].of(**raise_sizes(table))]
