"""The dealer's errors. People tell them in any order of words, so each is known by the words that a sentence holds."""

from collections.abc import Callable, Iterator, Mapping
from typing import Final

from tallador.histories.notes.language.neighbours import CLAUSE_BREAKS, at, solid
from tallador.histories.notes.language.statement import Mood, Statement
from tallador.histories.notes.language.tokens import Token
from tallador.histories.notes.sentences.subjects import Subjects
from tallador.histories.notes.sentences.telling import BUSY, PEOPLE, Telling

Told = tuple[Statement, list[Token]] | None


def _exposed(telling: Telling) -> Told:
    word = telling.word
    if not (word.kind == "expose" or (word.kind == "show" and telling.has("dealer") and telling.has("cards.one"))):
        return None
    if telling.has("street", "rake", "pot._", "pot.main", "pot.side") or (
        (word.plain.startswith("se v") or "escap" in word.plain) and not telling.anywhere("cards", "card")
    ):
        return None
    if telling.denied:
        return Statement("stage"), telling.clause
    if telling.has("deck._") and word.key == "up" and not telling.has("ordinal"):
        return Statement(
            "bad_deal", text="face_up_in_deck", count=telling.count_of_cards() or (2 if telling.has("cards._") else 1)
        ), telling.tokens
    if (
        word.plain in ("se da vuelta", "se dio vuelta")
        and not telling.anywhere("ordinal", "card", "cards.one")
        and not telling.has("cards")
    ):
        return None  # A player who turns round.
    by_itself = not solid(telling.sentence, telling.place, -1).is_(*PEOPLE, "pronoun") and telling.anywhere("cards.one")
    if word.key == "turn" and not (telling.by_dealer or by_itself):
        return None
    if not telling.has("cards", "card") and any(each.kind == "cards" for each in telling.earlier):
        telling.reach_back()
    said = Statement("exposed", telling.who(earlier=False), cards=telling.cards(), way=word.key)
    if not said.who and (
        telling.has("pronoun")
        or " le " in f" {word.plain} "
        or any(each.plain in ("su", "his", "her") for each in telling.clause)
    ):
        said.who = telling.who(earlier=True)
    ordinal = next((each for each in telling.tokens + telling.earlier if each.kind == "ordinal"), None)
    if ordinal is not None:
        if ordinal in telling.earlier:  # "La segunda carta de Ana pega en la mano y cae boca arriba".
            said.who = said.who or telling.who([each for each in telling.earlier if each.start > ordinal.start])
        if ordinal.after == "su":
            said.who = said.who or telling.who(earlier=True)
        said.text = ordinal.key
        after = [
            each
            for each in telling.tokens
            if each.start > ordinal.start and not each.is_("filler", "cards", "expose", "pot")
        ]
        owned = ordinal.after in ("su", "mi", "my", "his", "her", "'s") or " " in ordinal.plain
        owned |= any(
            each.kind == "ordinal" and each.after in ("al", "del") for each in after
        )  # "La segunda carta del quinto jugador".
        said.early = not owned and (
            not said.who or at(after, 0).is_("deal", "hand", "deck", "group.all")
        )  # Counted in the whole deal.
    people = [{each.plain for each in telling.tokens if each.kind == kind} for kind in ("name", "seat")]
    people = people[:1] if any(each.is_("pos.button") for each in telling.tokens) else people  # Its seat is nobody's.
    plural = "dieron" in word.plain or word.plain.endswith(("aron", "as"))
    several = telling.has("more.another") or plural or any(len(each) > 1 for each in people)
    said.count = 2 if several else max(telling.count_of_cards(), len(said.cards))
    said.all_in = telling.anywhere("dealer", "deal") or bool(ordinal)
    return said, telling.tokens + [each for each in telling.earlier if each.kind == "deal"]


def _miscounted(telling: Telling) -> Told:
    """A flop of four cards, or a player with more or fewer than two."""
    word, after = telling.word, solid(telling.sentence, telling.place, 1)
    before = solid(telling.sentence, telling.place, -1)
    of_the_flop = word.count == 4 and telling.anywhere("street.flop")
    if (
        (telling.has("expose._", "expose.up") and not of_the_flop)
        or telling.has("burn", "duplicate", "chip")
        or (telling.has("hidden") and not of_the_flop)
        or (telling.has("show") and not (word.count == 3 and telling.has(*PEOPLE)) and not of_the_flop)
        or telling.denied
    ):
        return None
    dealt_so = (
        after.is_("street.flop") and before.is_("deal", "throw", "put", "move.open", "expose") and word.count == 4
    )
    of_cards = (
        dealt_so
        or after.kind == "cards"
        or (
            word.key in ("words", "")
            and after.is_("stop", *CLAUSE_BREAKS)
            and before.is_("give", "deal", "has", "receives", "street.flop")
            and (telling.anywhere("cards") or before.kind == "street" or word.key == "words")
        )
    )
    extra = (word.kind == "extra" and telling.has("cards")) or (
        word.is_("ordinal.3") and after.kind == "cards" and not telling.has("expose")
    )
    if not extra and not (word.count and of_cards):
        return None
    count = 0 if extra else word.count
    if count in (0, 4) and (
        telling.has("street.flop")
        or (telling.anywhere("street.flop") and not telling.who())
        or (count == 4 and not telling.who(earlier=False))
    ):
        return Statement("four_cards", cards=telling.cards()), [each for each in telling.tokens if each.kind != "burn"]
    single = count == 1 and (
        " " in word.plain
        or word.plain == "single"
        or any(each.plain in ("solo", "only", "just", "sola") for each in telling.clause)
    )
    of_a_street = telling.has("street") and not before.is_("has", "receives")
    if of_a_street or not (count in (0, 3, 4) or single) or (count == 1 and telling.has("expose")):
        return None
    taken = [each for each in telling.tokens if each.kind != "street"]
    return Statement("bad_deal", telling.who(earlier=True), text="card_count", cards=telling.cards()), taken


def _duplicated(telling: Telling) -> Told:
    word, before = telling.word, at(telling.sentence, telling.place - 1)
    twice = word.kind == "extra" and word.plain in ("dos veces", "twice") and telling.has("card")
    two_of = (
        word.kind == "card"
        and (before.count == 2 or before.is_("more.another", "ordinal.2"))
        and len(word.cards) == 1
        and (word.key == "several" or before.key in ("words", "another"))
    )
    alone = [
        each for each in telling.sentence if each.kind == "card" and len(each.cards) == 1 and "?" not in each.cards[0]
    ]
    loose = word in alone and not telling.anywhere("duplicate", "expose._", "expose.up", "burn") and len(alone) < 3
    if loose and not any(each.kind == "card" and each not in alone for each in telling.sentence):
        people = {each.plain for each in telling.sentence if each.is_(*PEOPLE)}
        told_twice = len(alone) == 2 and alone[0].cards == alone[1].cards
        if told_twice or (
            len(alone) == 1
            and len(people) > 1
            and telling.has("has", "show")
            and telling.anywhere("group.two", "filler.both")
        ):
            return Statement("duplicate", cards=word.cards), telling.sentence
    if not (word.kind == "duplicate" or twice or two_of) or telling.denied or telling.has("pos.button", "blinds"):
        return None
    own = (
        telling.has("street.flop", "street.turn", "street.river", "show", "has")
        and telling.has("card")
        and word.kind == "duplicate"
    )
    return Statement("duplicate", cards=telling.cards()[:1]), [word] if own else telling.tokens


def _badly_dealt(telling: Telling) -> Told:
    word = telling.word
    if word.kind == "bad_deal":
        of_someone = word.key in ("dealt_out", "card_count") and not word.plain.startswith(("a player", "un jugador"))
        return Statement("bad_deal", telling.who(earlier=of_someone), text=word.key), telling.tokens
    if word.is_("chore.empty") and telling.anywhere("deal") and not telling.anywhere("move", "pos.button", "street"):
        told = [each for each in telling.sentence if not each.is_("claim", "group.nobody", "speak", "before", "not")]
        return Statement("bad_deal", text="dealt_in"), told
    first_card = (
        word.is_("ordinal.1")
        and solid(telling.sentence, telling.place, 1).is_("cards.one")
        and telling.has("to")
        and not telling.has("expose")
    )
    if (word.kind == "starts_deal" or first_card) and (telling.who() or telling.has("wrong")):
        return Statement(
            "bad_deal", telling.who(), text="first_card", way="" if telling.anywhere("wrong", "due") else "unless_due"
        ), telling.tokens
    if (
        word.is_("skip")
        and telling.anywhere("deal", "starts_deal")
        and telling.anywhere("cards", "starts_deal")
        and not telling.anywhere("street", "pos.button")
    ):
        return Statement("bad_deal", telling.who(earlier=True), text="dealt_out"), telling.tokens
    return None


def _button(telling: Telling) -> Told:
    sentence = telling.sentence
    if not telling.word.is_("pos.button") or telling.has("move", "verb", "say", "cards", "speak", "expose", "early"):
        return None
    tokens = [
        each for each in telling.earlier if each.is_("skip", "one", "hand.previous", "dealer", "wrong", "forget")
    ] + telling.tokens
    rest = [each for each in sentence if each.start > tokens[-1].start]
    if not any(each.is_(*BUSY, "num") and each.kind != "put" for each in rest):
        tokens += rest  # "... y lo pusieron en el 5".

    def has(*classes: str) -> bool:
        return any(each.is_(*classes) for each in tokens)

    moved = has("shift") or any(each.plain in ("moved", "move", "moves", "advanced") for each in sentence)
    stuck = has("shift.stuck") or (moved and has("not", "forget"))
    skipped = (
        (has("skip") and has("dealer", "one", "group.next"))
        or (has("extra") and has("measure"))
        or (moved and (has("extra") or any(each.count == 2 for each in tokens)))
    )
    if not (stuck or skipped or has("wrong", "due", "hand.previous")):
        return None
    said = Statement(
        "button_was" if has("hand.previous") and not (stuck or skipped or has("wrong", "due")) else "misplaced"
    )
    if stuck or skipped:
        said.way = "stuck" if stuck else "skipped"
    mark = next((each for each in tokens if each.kind == "due"), None)
    people = [each for each in tokens if each.is_("name", "seat")]
    due = [each for each in people if mark is not None and each.start > mark.start][:1]
    said.other, said.who = telling.who(due), telling.who([each for each in people if each not in due][:1])
    return said, tokens


def _killed(telling: Telling) -> Told:
    word = telling.word
    clitic = not {"las", "los", "them"}.isdisjoint([word.after, *word.plain.split()]) or "them" in (
        at(telling.sentence, telling.place + 1).plain,
        word.plain[-4:],
    )
    of_cards = telling.has("cards", "hand") or (clitic and (word.is_("kill", "muck._") or telling.has("deck")))
    takes = word.is_("kill", "take", "muck._", "throw", "win", "move.fold", "deck.muck") and of_cards
    passive = word.is_("muck._", "kill") and word.after in ("was", "were", "got", "le")
    if (
        not takes
        or telling.denied
        or telling.has("pot", "burn")
        or solid(telling.sentence, telling.place, 1).kind == "street"
        or (telling.has("street") and not word.is_("kill", "muck._") and not telling.has("deck"))
        or not (passive or (telling.by_dealer and (word.first_person or telling.anywhere("dealer"))))
    ):
        return None
    if word.kind == "win" and word.plain in ("wins", "won", "gana", "gano"):
        return None
    details = [each for each in telling.sentence if each.start > word.start and each.is_("kill", "deck", "muck")]
    taken = [each for each in [*telling.tokens, *details] if each.kind != "street"]
    mixed = telling.anywhere("deck") or any(each.plain.startswith(("mezcl", "mix")) for each in telling.sentence)
    return Statement("lost", telling.who(earlier=True), way="dealer", all_in=mixed), taken


def _hidden(telling: Telling) -> Told:
    if (
        telling.word.kind != "hidden"
        or not telling.has("chip", "num")
        or telling.has("card", "move")
        or (telling.has("cards") and not telling.has("chip"))
        or telling.denied
    ):
        return None
    sums = [each for each in telling.tokens if each.is_("num", "one")]
    amount = (
        None
        if not sums or sums[-1].kind != "num"
        else sums[-1].amount * (sums[0].count if len(sums) == 2 and sums[0].count else 1)
    )
    counted = "counted" if telling.anywhere("hidden.counted") else ""
    return Statement("hidden", telling.who(), amount, counted), telling.tokens


_KINDS: Final[tuple[Callable[[Telling], Told], ...]] = (
    _exposed,
    _miscounted,
    _duplicated,
    _badly_dealt,
    _button,
    _killed,
    _hidden,
)
_TELLING_WORDS: Final = (
    "expose",
    "show",
    "num",
    "one",
    "extra",
    "ordinal",
    "duplicate",
    "card",
    "bad_deal",
    "chore.empty",
    "starts_deal",
    "skip",
    "pos.button",
    "kill",
    "take",
    "muck",
    "throw",
    "win",
    "move.fold",
    "deck.muck",
    "hidden",
)


def _says_more(token: Token, error: Statement) -> bool:
    """What is no detail of the error is left for the grammar, or for a question."""
    if error.kind == "duplicate":
        return False
    amount = token.is_("num") and not token.count and error.kind != "hidden"
    if token.is_("street.flop", "street.turn", "street.river") and token.after in ("el", "the"):
        return error.kind in ("misplaced", "bad_deal")
    killing = token.is_("kill") and error.kind == "exposed"
    return (
        amount
        or killing
        or (
            token.is_("move")
            and token.key != "fold"
            and token.plain not in ("ve", "ven")
            and error.kind != "four_cards"
        )
    )


def told_in(
    tokens: list[Token], moods: Mapping[int, Mood], subjects: Subjects
) -> Iterator[tuple[Statement, list[Token]]]:
    """Each error that a sentence tells, with the tokens that tell it."""
    taken: set[int] = set()
    for place, token in enumerate(tokens):
        if token.start in taken or not token.is_(*_TELLING_WORDS) or (token.kind == "num" and not 0 < token.count < 5):
            continue
        mine = any(
            ("me" in each.plain.split(" ") and not token.is_("expose"))
            or (each.is_("filler.mine") and at(tokens, n + 1).is_("cards", "hand", "ordinal"))
            for n, each in enumerate(tokens[: place + 4])
        )
        telling = Telling(tokens, place, subjects.speaking(tokens[: place + 1], tokens) or subjects.last)
        told = next(filter(None, (kind(telling) for kind in _KINDS)), None)
        if told is not None:
            told[0].mood = moods[token.start]
            if mine and told[0].kind in ("lost", "bad_deal", "exposed") and not telling.who():
                told[0].who = (subjects.narrator,)
            words = [each for each in told[1] if each is token or not _says_more(each, told[0])]
            taken.update(each.start for each in words)
            yield told[0], words
