"""Routes for the room's books: hands across sessions, a session's closing account, and a period's inspection."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Annotated, Any, Final, Literal

from fastapi import APIRouter, Depends, Query, Response

from tallador.audit.disputes.cases import load_with_disputes
from tallador.audit.room.account import closing_account
from tallador.audit.room.catch_up import on_a_copy_if_read_only
from tallador.audit.room.hand_search import FoundHand, find_hands, typed_hand_filters
from tallador.audit.room.inspection import Inspection, inspect_room
from tallador.db.log.store import Store
from tallador.reports.room.account import account_paper
from tallador.reports.room.hands import NONE_FOUND, hands_sheet, left_out_of_a_search
from tallador.reports.room.inspection import inspection_listings, inspection_paper
from tallador.reports.room.inspection_json import inspection_json
from tallador.reports.room.paper import Listing, Paper, sheet_json
from tallador.reports.room.printed import paper_html
from tallador.rules.messages.titles import RULE_TITLES
from tallador.web.calls import STAFF, Asked, Call, SessionId, answer, page
from tallador.web.filters import Filtered
from tallador.web.routes.sessions import After, Limit
from tallador.web.wire import bodies, books

router = APIRouter(tags=["books"])

_XLSX: Final = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FILES: Final[dict[int | str, dict[str, Any]]] = {200: {"content": {"text/html": {}, _XLSX: {}}}}
_FINDING: Final = (
    "any, violation, dealer-error, floor-call, over-rake or unchecked; a rule's id or its family; or both, with a "
    "comma between."
)

Form = Annotated[Literal["json", "html", "xlsx"], Query(alias="format")]
Typed = Annotated[str | None, Query(max_length=40, description="Before rake, in units, as people write it: 1.500, 5k.")]


class _Search:
    def __init__(
        self,
        call: Asked,
        filters: Filtered,
        rulebook: bodies.RulebookName | None = None,
        simulated: Annotated[bool | None, Query(description="Only simulated play, or only real.")] = None,
        min_pot: Typed = None,
        max_pot: Typed = None,
        finding: Annotated[str | None, Query(max_length=200, description=_FINDING)] = None,
        counted_under: Annotated[bodies.RulebookName | None, Query(include_in_schema=False)] = None,
        offset: After = 0,
        limit: Limit = 50,
    ) -> None:
        call.require(*STAFF)
        call.require_the_whole_room()
        self._lang, self._offset, self._limit = call.lang, offset, limit
        self._filters = replace(filters, rulebook=rulebook, simulated=simulated)
        self._wanted = replace(typed_hand_filters(min_pot, max_pot, finding), counted_under=counted_under)

    def run(self, store: Store) -> tuple[list[FoundHand], dict[str, Any]]:
        selection, found = find_hands(store, self._filters, self._wanted)
        end = self._offset + self._limit
        hands = list(islice(found, self._offset, end))
        following = None if next(found, None) is None else end
        return hands, {"next": following, "left_out": left_out_of_a_search(selection, self._lang)}


Search = Annotated[_Search, Depends()]


@router.get("/api/hands", response_model=books.FoundHands)
async def search_hands(call: Asked, search: Search) -> Response:
    """For staff. The latest session first. A dealer or a player must be the hand's own."""
    hands, rest = await call.slowly(on_a_copy_if_read_only, call.store, search.run)
    return answer({"hands": [each.as_json(call.lang) for each in hands], **rest})


@router.get("/api/hands/sheet", include_in_schema=False)
async def show_hands(call: Asked, search: Search) -> Response:
    hands, rest = await call.slowly(on_a_copy_if_read_only, call.store, search.run)
    sheet = await call.slowly(lambda: sheet_json(hands_sheet(hands, call.lang), call.lang))
    return answer({"sheet": sheet, "none": NONE_FOUND.say(call.lang), **rest})


@router.get("/api/rule-titles", include_in_schema=False)
async def show_rule_titles(call: Asked) -> Response:
    return answer({rule: title.say(call.lang) for rule, title in RULE_TITLES.items()})


@router.get("/api/sessions/{session}/account", response_model=books.Account, responses=_FILES)
async def get_account(session: SessionId, call: Asked, form: Form = "json") -> Response:
    """What each player bought and left with, and the house's take. Before the end, the account so far."""

    def write() -> Response:
        account = closing_account(load_with_disputes(call.store, call.reached(session)))
        if form == "json":
            return answer(account.as_json())
        return _file(call, form, f"account-{session}", account_paper(account, call.lang), ())

    return await call.slowly(write)


@router.get("/api/sessions/{session}/account/paper", include_in_schema=False)
async def show_account(session: SessionId, call: Asked) -> Response:
    def write() -> Paper:
        return account_paper(closing_account(load_with_disputes(call.store, call.reached(session))), call.lang)

    return await _shown(call, write)


def _inspected(
    call: Asked, filters: Filtered, rulebook: bodies.RulebookName | None = None, simulated: bool = False
) -> Callable[[], Inspection]:
    call.require("manager", "auditor")
    call.require_the_whole_room()
    chosen = replace(filters, rulebook=rulebook, simulated=simulated)
    return lambda: on_a_copy_if_read_only(call.store, lambda store: inspect_room(store, chosen))


Inspected = Annotated[Callable[[], Inspection], Depends(_inspected)]


@router.get("/api/inspection", response_model=books.Inspection, responses=_FILES)
async def get_inspection(call: Asked, inspected: Inspected, form: Form = "json") -> Response:
    """For a manager or an auditor. A period's report on real play, or with `simulated` on simulated tables."""

    def write() -> Response:
        inspection = inspected()
        if form == "json":
            return answer(inspection_json(inspection, call.lang))
        return _file(call, form, "inspection", inspection_paper(inspection, call.lang), inspection_listings(inspection))

    return await call.slowly(write)


@router.get("/api/inspection/paper", include_in_schema=False)
async def show_inspection(call: Asked, inspected: Inspected) -> Response:
    return await _shown(call, lambda: inspection_paper(inspected(), call.lang))


async def _shown(call: Call, write: Callable[[], Paper]) -> Response:
    return answer(await call.slowly(lambda: write().as_json(call.lang)))


def _file(call: Call, form: str, name: str, paper: Paper, listings: Sequence[Listing]) -> Response:
    if form == "html":
        return page(paper_html(paper, call.lang, listings))
    from tallador.reports.room.workbook import paper_xlsx

    headers = {"Content-Disposition": f'attachment; filename="{name}.xlsx"'}
    return Response(paper_xlsx(paper, call.lang, listings), headers=headers, media_type=_XLSX)
