"""What the console draws of a live table: the scene, the hand so far, each move or why it is barred, and the payout."""

from collections.abc import Sequence
from typing import Final

from tallador.events import hand as h
from tallador.events.base import Event
from tallador.events.cards import UNKNOWN
from tallador.events.floor import FloorCalled, FloorRuled
from tallador.events.opening.terms import Terms
from tallador.events.session import Retracted, SessionEnded, StacksCorrected
from tallador.live.rulings import ruling_json
from tallador.pages.floor_call import bet_step, incidents_offered, ruling_card
from tallador.projections.retraction import standing_versions
from tallador.projections.seat_order import clockwise
from tallador.projections.table import Table
from tallador.rules.citation import Citation
from tallador.rules.commands import Act, BuyChips, EndSession, Move, Muck, PayPot
from tallador.rules.decide import judge, record
from tallador.rules.hand.dealing import cards_on, next_street
from tallador.rules.hand.options import Options
from tallador.rules.hand.showdown import next_to_show
from tallador.rules.pot.chips import rounded_down
from tallador.rules.pot.payout import Payout
from tallador.rules.pot.reckoning import reckon
from tallador.rules.procedure import waiting_for
from tallador.rules.session.clock import clock_forbids_ending, too_few
from tallador.text.words import Lang, Text
from tallador.views.narration import pot_title
from tallador.views.scene import Json, chips, cited, felt, scene, terms_card
from tallador.views.wording.charges import charges
from tallador.views.wording.signatures import signer_text
from tallador.views.written_hand import line

_USUAL_BIG_BLINDS: Final = 100
_PAYOUT: Final = (h.CardsShown, h.RakeTaken, h.PotAwarded, StacksCorrected)
_PLAY_GOES_ON: Final = (
    h.HoleCardDealt,
    h.BoardDealt,
    h.Folded,
    h.Checked,
    h.Wager,
    h.PotAwarded,
    FloorCalled,
    Retracted,
)

_HOW_IT_ENDS = Text(
    "It ends by itself after the extra hand, or when fewer than {least} players remain. If the table is breaking up, "
    "press Leave for each player who goes.",
    "Termina sola después de la mano extra, o cuando quedan menos de {least} jugadores. Si la mesa se levanta, tocá "
    "«Se va» en cada jugador que la deja.",
)


def console_view(log: Sequence[Event], lang: Lang, now: int = 0) -> Json:
    """`log` is already masked for whoever will look. `now` is the session's clock, if it has run on since."""
    began = max((place for place, event in enumerate(log) if isinstance(event, h.HandStarted)), default=0)
    table, lines = Table(log[:began]), []
    last_look: Json = {}
    ruled = _RulingsApplied(lang)
    for event in log[began:]:
        ruled.hear(event, table)
        lines.append(line(event, table, lang) | {"version": table.version + 1})
        if isinstance(event, h.HandEnded):
            last_look = felt(table, lang) | {"total": None, "pots": []}  # The cards stay on show a while longer.
        elif not isinstance(event, SessionEnded):
            last_look = {}
        table.apply(event)
    stands = sorted(standing_versions(log, began))
    paid = [lines[version - began - 1] for version in stands if _explains_the_payout(log[version - 1])]
    awaited, staying = waiting_for(table), len(table.seats.occupied) - len(table.seats.leaving)
    return {
        "version": table.version,
        "terms": terms_card(table.terms, lang),
        "charges": charges(table.terms, lang),
        "end_barred": _end_barred(table, max(now, table.clock.now), lang),
        "how_it_ends": _how_it_ends(table, lang),
        "scene": scene(table, lang) | last_look,
        "step": awaited,
        "lines": lines,
        "on_break": table.seats.on_break,
        "must_buy": table.seats.without_chips() if awaited == "rebuy" else [],
        "usual_buy_in": _usual_buy_in(table.terms),
        "sale_barred": _sale_barred(table),
        "leaving_ends": table.clock.hand > 0 and too_few(table, staying - 1),
        "may_muck": awaited == "show" and not judge(table, Muck(next_to_show(table) or 0), table.clock.now),
        "moves": _moves(table, lang) if awaited == "move" else None,
        "paid": [] if table.turn.in_hand else paid,
        "due": _due(table, lang) if awaited == "pay" else None,
        "to_show": next_to_show(table) if awaited == "show" else None,
        "board": _board(table) if awaited == "board" else None,
        "floor": incidents_offered(table, lang),
        "ruling": ruling_card(table, lang),
        "ruled": ruled.remedies,
    }


class _RulingsApplied:
    """Those since the last entry. An early move binds or is released unasked, and the dealer has to say so."""

    def __init__(self, lang: Lang) -> None:
        self.remedies: list[Json] = []
        self._lang: Lang = lang
        self._carried_out_at = 0

    def hear(self, event: Event, before: Table) -> None:
        if isinstance(event, FloorRuled) and (due := ruling_json(before, self._lang)):
            ways = due["remedy"]["choices"] or [due["remedy"]]
            signed = {"by": signer_text(event.by, self._lang), "why": event.why}
            self.remedies += [way | signed for way in ways if way["kind"] == event.remedy]
            self._carried_out_at = before.version + 1 + event.events
        elif isinstance(event, _PLAY_GOES_ON) and before.version >= self._carried_out_at:
            unasked = isinstance(event, h.Folded | h.Checked) and before.seats.away(event.seat)
            self.remedies = self.remedies if unasked else []


def _explains_the_payout(event: Event) -> bool:
    unseen = isinstance(event, h.CardsShown) and set(event.cards) == {UNKNOWN}
    return isinstance(event, _PAYOUT) and not unseen


def _end_barred(table: Table, now: int, lang: Lang) -> list[Json]:
    """Where only the clock can end the session, what holds it up just now is not the whole reason."""
    faults = judge(table, EndSession(), now)
    if faults and not table.clock.time_up:
        faults += clock_forbids_ending(table, now)
    return [cited(Citation(fault, table.terms), lang) for fault in {each.rule: each for each in faults}.values()]


def _how_it_ends(table: Table, lang: Lang) -> str | None:
    if not clock_forbids_ending(table, table.clock.now):
        return None
    return _HOW_IT_ENDS.say(lang, least=table.rulebook.min_players)


def _board(table: Table) -> Json:
    street = next_street(table)
    return {"street": street, "cards": cards_on(street), "burn_is_out": table.cards.burn_lying is not None}


def _usual_buy_in(terms: Terms) -> int:
    """Only what the form starts with."""
    wanted = max(_USUAL_BIG_BLINDS * terms.big_blind, terms.min_buy_in)
    return min(wanted, terms.max_buy_in or wanted)


def _sale_barred(table: Table) -> bool:
    """Whether nobody at all may buy chips now."""
    faults = [fault for seat in table.seats.occupied for fault in judge(table, BuyChips(seat, 1), table.clock.now)]
    return any(fault.rule == "buy-in.timing" for fault in faults)


def _moves(table: Table, lang: Lang) -> Json:
    options, scale = Options(table, table.turn.queue[0]), table.terms.scale
    lift: Move = "raise" if table.reopen.bet else "bet"
    stay: Move = "call" if options.to_call else "check"
    tried: tuple[Move, ...] = ("fold", "check", "call", lift)
    objections = {
        move: judge(table, Act(options.seat, move, options.least if move == lift else None), table.clock.now)
        for move in tried
        if move not in options.moves
    }
    pot_sized = table.pot.total + options.to_call  # Only a shortcut for typing: there is no pot limit.
    shortcuts = {"half_pot": table.reopen.bet + pot_sized // 2, "pot": table.reopen.bet + pot_sized}
    sizes = {"least": options.least} | {name: rounded_down(to, table.terms.chip) for name, to in shortcuts.items()}
    return {
        "seat": options.seat,
        "stay": stay,
        "lift": lift,
        "to_call": chips(options.to_call, scale, lang),
        "sizes": {name: to for name, to in sizes.items() if options.least <= to < options.most}
        | {"most": options.most},
        "step": bet_step(table.terms),
        "barred": {move: cited(Citation(faults[0], table.terms), lang) for move, faults in objections.items()},
    }


def _due(table: Table, lang: Lang) -> Json:
    """What paying would do. With cards unknown, the dealer has to say who won."""
    payout = reckon(table, PayPot())
    events = [] if payout.unknown_cards else record(table, PayPot(), table.clock.now)
    return {
        "lines": [line(event, table, lang) for event in events if isinstance(event, _PAYOUT)],
        "pots": [_pot_to_award(table, payout, pot, lang) for pot in range(len(payout.pots))]
        if payout.unknown_cards
        else None,
    }


def _pot_to_award(table: Table, payout: Payout, pot: int, lang: Lang) -> Json:
    """`shares[n - 1]` is what n winners get, in the order of `seats`. Where `settled`, the cards have decided."""
    scale, contenders = table.terms.scale, payout.contenders[pot]
    seats, shares = clockwise(contenders, table.button.seat or 0), []
    for count in range(1, len(seats) + 1):
        winners = (*payout.contenders[:pot], seats[:count], *payout.contenders[pot + 1 :])
        paid = {each.seat: each.amount for each in reckon(table, PayPot(winners=winners)).shares if each.pot == pot}
        shares.append([chips(paid.get(seat, 0), scale, lang) for seat in seats[:count]])
    return {
        "name": pot_title(pot, len(payout.pots), lang),
        "amount": chips(payout.pots[pot].amount, scale, lang),
        "rake": chips(payout.rakes[pot], scale, lang) if payout.rakes[pot] else None,
        "net": chips(payout.pots[pot].amount - payout.rakes[pot], scale, lang),
        "seats": seats,
        "settled": len(seats) == 1 or table.cards.all_known(payout.pots[pot].eligible),
        "shares": shares,
    }
