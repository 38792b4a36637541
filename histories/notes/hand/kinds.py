"""The kinds of statement, by what they are about."""

from typing import Final

from tallador.histories.notes.language.statement import MOVES as MOVES

ACTS: Final = MOVES | {"say", "put", "add"}
WAGERS: Final = frozenset(("bet", "open", "raise", "all_in"))
BOARDS: Final = frozenset(("flop", "turn", "river", "board"))
MISHAPS: Final = frozenset(
    ("exposed", "bad_deal", "four_cards", "two_burns", "duplicate", "misplaced", "button_was", "lost", "hidden")
)
ERRORS: Final = MISHAPS | {"no_burn"}
TALK: Final = frozenset(("mention", "claim", "unsure", "doubt", "idle"))
# The first of these ends what is said of the table.
PLAY: Final = (
    (ACTS - {"add"})
    | BOARDS
    | {"folds_to", "burn", "no_burn", "runs", "show", "muck", "win", "split", "return", "final"}
)
# Notes with one of these tell the hand as a story, and leave the obvious out.
STORY: Final = frozenset(("count", "seat_list", "remain", "opens", "folds_to", "waiting", "back"))
# Whoever one of these is about has not folded yet.
IN_THE_HAND: Final = ACTS | {
    "show",
    "muck",
    "win",
    "split",
    "lost",
    "remain",
    "waiting",
    "bad_deal",
    "hole",
    "hidden",
    "back",
}
