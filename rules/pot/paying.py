"""Returning an uncalled bet, and paying the pot."""

from collections.abc import Mapping

from tallador.events.base import Event
from tallador.events.hand import BetReturned, CashedOut, HandEnded, PotAwarded, RakeTaken
from tallador.projections.table import Table
from tallador.rules.commands import PayPot, ReturnBet
from tallador.rules.hand.showdown import next_to_show
from tallador.rules.hand.stage import before_the_cards, not_returned
from tallador.rules.messages import dealing
from tallador.rules.messages import paying as say
from tallador.rules.pot.payout import Payout, Share, winners_agree
from tallador.rules.pot.rake import rake_allowed, rake_in_chips
from tallador.rules.pot.reckoning import reckon
from tallador.rules.ruling import Message, Ruling
from tallador.rules.session.terms import feature_faults
from tallador.rules.session.time_charge import time_charges


def judge_return(table: Table, command: ReturnBet, at: int) -> list[Ruling]:
    if (fault := before_the_cards(table)) is not None:
        return [fault]
    if command.seat not in table.turn.dealt_in:
        return [dealing.NOT_DEALT_IN.of(seat=command.seat)]
    if table.turn.queue:
        return [say.BETTING_NOT_OVER.of(seat=table.turn.to_act)]
    seat, chips = table.pot.unmatched()
    due = chips if seat == command.seat else 0
    return [] if command.amount == due > 0 else [say.WRONG_RETURN.of(seat=command.seat, amount=command.amount, due=due)]


def record_return(table: Table, command: ReturnBet, at: int) -> list[Event]:
    return [BetReturned(at, command.seat, command.amount)]


def judge_payment(table: Table, command: PayPot, at: int) -> list[Ruling]:
    if (fault := before_the_cards(table)) is not None:
        return [fault]
    awards, cash_outs = command.awards, command.cash_outs
    for seat in [*(awards or ()), *(cash_outs or ())]:
        if seat not in table.turn.dealt_in:
            return [dealing.NOT_DEALT_IN.of(seat=seat)]
    faults = _too_soon(table)
    if cash_outs:
        faults += feature_faults(table.rulebook, "cash_outs")
    named = command.winners
    if awards is None and named is None and command.rake is None and len(table.turn.live) < 2:
        return faults  # The only player left is paid by the rules, so there is nothing more to doubt.
    if named is not None and (len(named) != len(table.pot.pots()) or not all(named)):
        return [*faults, say.WINNERS_FOR_EACH_POT.of(pots=len(table.pot.pots()))]
    payout = reckon(table, command)
    if named is not None:
        faults += _named_winner_faults(payout, named)
    elif awards is None and payout.unknown_cards:
        return [*faults, say.WINNER_UNKNOWN.of()]
    if command.rake is not None:
        faults += _rake_faults(table, payout)
    return faults if awards is None else faults + _award_faults(table, payout, awards)


def _too_soon(table: Table) -> list[Ruling]:
    turn = table.turn
    if turn.queue:
        return [say.BETTING_NOT_OVER.of(seat=turn.to_act)]
    fault = not_returned(table)
    faults = [] if fault is None else [fault]
    if len(turn.live) < 2:
        return faults
    if table.cards.run_to_deal is not None:
        return [*faults, say.BOARD_NOT_DEALT.of()]
    unshown = next_to_show(table)
    return faults if unshown is None else [*faults, say.NOT_SHOWN.of(seat=unshown)]


def _named_winner_faults(payout: Payout, named: tuple[tuple[int, ...], ...]) -> list[Ruling]:
    faults = [
        say.CANNOT_WIN_THAT_POT.of(seat=seat, pot=number + 1)
        for number, seats in enumerate(named)
        for seat in seats
        if seat not in payout.contenders[number]
    ]
    return faults or ([] if winners_agree(payout.pots, named) else [say.WINNERS_DISAGREE.of()])


def _rake_faults(table: Table, payout: Payout) -> list[Ruling]:
    if not any(payout.rakes):
        return []
    if not table.rulebook.max_rake_basis_points:
        return [say.NO_RAKE.of(rake=sum(payout.rakes))]
    allowed, at_the_rate = rake_allowed(table, payout.pots), rake_in_chips(table, payout.pots, 1)
    for pot, rake, most, exact in zip(payout.pots, payout.rakes, allowed, at_the_rate, strict=True):
        if most < rake <= exact:
            return [say.RAKE_NOT_WHOLE_CHIPS.of(rake=rake, most=most, chip=table.terms.chip)]
        if rake > most:
            past_the_rulebook = rake > pot.amount * table.rulebook.max_rake_basis_points // 10_000
            message = say.RAKE_TOO_HIGH if past_the_rulebook else say.RAKE_OVER_THE_TERMS
            return [message.of(rake=rake, pot=pot.amount, most=most)]
    return []


def _award_faults(table: Table, payout: Payout, paid: Mapping[int, int]) -> list[Ruling]:
    gaps = payout.differences(paid)
    if not gaps and payout.telling.chip != table.terms.chip:
        return [say.SPLIT_IN_CHIPS.of(chip=payout.telling.chip)]
    if not gaps or (table.terms.odd_chips == "as_recorded" and payout.only_odd_chips_differ(paid)):
        return []
    if payout.unknown_cards and len(table.cards.boards) > 1 and sum(gaps.values()) == 0:
        return []  # Nothing says who won which run-out.
    if table.terms.from_a_site and _only_fees_differ(table, payout, paid):
        uneven = [say.PAID_AND_EVEN.of(seat=seat, paid=paid.get(seat, 0), due=payout.due.get(seat, 0)) for seat in gaps]
        return [say.FEES_SHARED_UNEVENLY.of(fees=sum(payout.rakes), shares=uneven, at_stake=0)]
    if is_guesswork(payout):
        pots = [say.CHIPS.of(chips=pot.amount - rake) for pot, rake in zip(payout.pots, payout.rakes, strict=True)]
        return [say.FITS_NO_WINNERS.of(pots=pots)]
    shares = [say.PAID_AND_DUE.of(seat=seat, paid=paid.get(seat, 0), due=payout.due.get(seat, 0)) for seat in gaps]
    seat = max(gaps, key=lambda seat: gaps[seat])
    at_stake = max(sum(gap for gap in gaps.values() if gap > 0), -sum(gap for gap in gaps.values() if gap < 0))
    return [_award_rule(table, payout, paid, seat).of(seat=seat, shares=shares, at_stake=at_stake)]


def _only_fees_differ(table: Table, payout: Payout, paid: Mapping[int, int]) -> bool:
    """A pot is shared, all that the fees leave is paid out, and nobody gets more than its share before fees."""
    shared = any(len(set(seats)) > 1 for seats in payout.winners)
    if not shared or not any(payout.rakes) or sum(paid.values()) != sum(payout.due.values()):
        return False
    before_fees = Payout(table, payout.pots, [0] * len(payout.pots), payout.telling).due
    return all(0 <= chips <= before_fees.get(seat, 0) for seat, chips in paid.items())


def is_guesswork(payout: Payout) -> bool:
    """With side pots, unseen cards and several players paid, nothing says what each is due."""
    several_paid = sum(chips > 0 for chips in payout.telling.paid.values()) > 1
    return payout.unknown_cards and payout.telling.winners is None and len(payout.pots) > 1 and several_paid


def _award_rule(table: Table, payout: Payout, paid: Mapping[int, int], overpaid: int) -> Message:
    if payout.only_odd_chips_differ(paid):
        return say.WRONG_ODD_CHIP
    if any(chips < 0 for chips in paid.values()):  # Someone ends with less than it kept behind.
        return say.UNCALLED_BET_PAID if _had_bet_returned(table, paid) else say.WRONG_AMOUNTS
    if overpaid in table.pot.mucked:
        return say.MUCKED_HAND_PAID
    if not any(overpaid in winners for winners in payout.winners):
        return say.WRONG_WINNER if len(table.turn.live) > 1 else say.WRONG_SURVIVOR
    if sum(paid.values()) != sum(payout.due.values()):
        return say.WRONG_AMOUNTS
    underpaid = [seat for seat, gap in payout.differences(paid).items() if gap < 0]
    if any((overpaid in pot.eligible) != (seat in pot.eligible) for pot in payout.pots for seat in underpaid):
        return say.WRONG_SIDE_POT
    return say.WRONG_WINNER


def _had_bet_returned(table: Table, paid: Mapping[int, int]) -> bool:
    return any(
        isinstance(event, BetReturned) and paid.get(event.seat, 0) < 0 for event in table.log[table.hand_began :]
    )


def record_payment(table: Table, command: PayPot, at: int) -> list[Event]:
    payout, paid = reckon(table, command), command.awards
    shares = _as_paid(payout, paid) if paid is not None and payout.differences(paid) else payout.shares
    events: list[Event] = [RakeTaken(at, pot, rake) for pot, rake in enumerate(payout.rakes) if rake]
    gained: dict[int, int] = {}
    for share in shares:
        events.append(PotAwarded(at, share.pot, share.seat, share.amount, share.run))
        gained[share.seat] = gained.get(share.seat, 0) + share.amount
    for seat, chips in (command.cash_outs or {}).items():
        events.append(CashedOut(at, seat, chips))
        gained[seat] = gained.get(seat, 0) + chips
    if table.terms.time_charge:
        events += time_charges(table, at)
    stacks = tuple(table.seats.stack(seat) + gained.get(seat, 0) for seat in table.turn.dealt_in)
    events.append(HandEnded(at, table.clock.hand, stacks))
    return events


def _as_paid(payout: Payout, paid: Mapping[int, int]) -> list[Share]:
    """A payout that the rules do not give: each seat's due as far as its pay goes, and the rest from the main pot."""
    left = dict(sorted(paid.items()))
    shares = []
    for due in payout.shares:
        amount = min(due.amount, left.get(due.seat, 0))
        if amount > 0:
            shares.append(Share(due.pot, due.run, due.seat, amount))
            left[due.seat] -= amount
    return shares + [Share(0, 1, seat, chips) for seat, chips in left.items() if chips]
