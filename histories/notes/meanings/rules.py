"""Each rule of the grammar, with its meaning. A meaning of None turns the rule down, and the next best is tried."""

from collections.abc import Callable
from typing import Final

from tallador.histories.notes.language.statement import Statement
from tallador.histories.notes.meanings import acts, cards, moves, pot, table, turns
from tallador.histories.notes.meanings.match import Match, Meaning

_MEANINGS: Final[dict[str, Callable[[Match], Meaning]]] = {
    "blinds": table.read_blinds,
    "blinds_posted": lambda match: [Statement("stage")],
    "term": table.read_term,
    "rulebook": table.read_rulebook,
    "count": table.read_count,
    "table": table.read_table,
    "seat_list": table.read_seat_list,
    "all_stacks": table.read_all_stacks,
    "remain": table.read_remain,
    "opens": lambda match: [match.by("opens")],
    "in_the_blinds": lambda match: [Statement("in_the_blinds", match.who())],
    "roster": table.read_roster,
    "role": table.read_role,
    "dealer_button": lambda match: (
        [Statement("role", match.who(), text="button")]
        if any(each.plain == "dealer" for each in match.tokens)
        and not match.between(match.tokens[0], match.tokens[1])
        and not any(each.kind == "word" for each in match.sentence)
        else None
    ),
    "in_position": table.read_in_position,
    "stake": table.read_stake,
    "last_chips": acts.read_last_chips,
    "stack": table.read_stack,
    "folds_to": moves.read_folds_to,
    "folds_of": moves.read_folds_of,
    "speech": acts.read_speech,
    "push": acts.read_push,
    "move": moves.read_move,
    "bet_faced": moves.read_bet_faced,
    "called": moves.read_called,
    "comes_out": moves.read_comes_out,
    "goes_to": moves.read_goes_to,
    "action_so_far": moves.read_action_so_far,
    "checks_to": moves.read_checks_to,
    "all_in_together": moves.read_all_in_together,
    "sum": pot.read_sum,
    "in_for": pot.read_in_for,
    "standing": cards.read_standing,
    "net": lambda match: [],
    "toss": moves.read_toss,
    "piles": acts.read_piles,
    "motion": acts.read_motion,
    "manner": acts.read_manner,
    "nobody_moved": turns.read_nobody_moved,
    "waiting": turns.read_waiting,
    "early": lambda match: [match.by("early")],
    "back": lambda match: [match.by("back")] if match["who"] else [Statement("back")],
    "burn": cards.read_burn,
    "street": cards.read_street,
    "reference": lambda match: [],
    "show": cards.read_show,
    "rake": pot.read_rake,
    "return": lambda match: [match.by("return", amount=match.sum())],
    "unreturned": lambda match: [Statement("unreturned", amount=match.sum())],
    "win": pot.read_win,
    "paid": pot.read_paid,
    "split": pot.read_split,
    "pot": pot.read_pot,
    "chore": table.read_chore,
    "ruled": turns.read_ruled,
    "matter": lambda match: [Statement("not_covered", text=match.first("matter").key)],
    "identifiable": lambda match: [Statement("identifiable", text=match.first("known").key)],
    "mark": table.read_mark,
    "hand": table.read_hand,
    "card": cards.read_card,
    "mention": lambda match: [Statement("mention", match.who())] if match.who() else [],
}


def meaning_of(rule: str, match: Match) -> Meaning:
    return _MEANINGS[rule](match)
