"""Serves the pages. They hold no session's data, so they need no token."""

from collections.abc import Callable
from typing import Annotated, Final, Literal

from fastapi import FastAPI, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from tallador.events.codec import to_json
from tallador.pages.offline import STATIC, STYLE_SHEETS
from tallador.practice.lesson import MAX_SEED, lesson_json, rooms_lesson
from tallador.templates.rendering import render
from tallador.text.words import Lang, printable

PAGES: Final = {"/" if name == "sessions" else f"/{name}": name for name in STYLE_SHEETS}

# Stated here because Windows' registry may call a script plain text, which no browser will run as a module.
_TYPES: Final = {"js": "text/javascript", "css": "text/css"}
_HEADERS: Final = {
    # Inline styles are for the printed report, which the audit desk shows in a frame that may run no script.
    "Content-Security-Policy": "default-src 'self'; img-src data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def mount(app: FastAPI) -> None:
    for path, name in PAGES.items():
        app.add_api_route(path, _page(name), include_in_schema=False)
    app.add_api_route("/static/{name}", _static, include_in_schema=False)
    app.add_api_route("/practice/drills", _drills, include_in_schema=False)
    app.add_api_route("/practice/drills", _rooms_drills, methods=["POST"], include_in_schema=False)


def _page(name: str) -> Callable[[], Response]:
    def served() -> Response:
        page = render("pages/served.html", "es", name=name, sheets=STYLE_SHEETS[name])
        return Response(page, media_type="text/html", headers=_HEADERS)

    return served


def _static(name: str) -> Response:
    found = next((file for file in STATIC.iterdir() if file.name == name), None)
    kind = _TYPES.get(name.rpartition(".")[2])
    if found is None or kind is None:
        raise HTTPException(404)
    return Response(found.read_bytes(), media_type=kind, headers=_HEADERS)


def _drills(
    seed: Annotated[int, Query(ge=0, le=MAX_SEED)], rulebook: Literal["pba", "caba"] = "pba", lang: Lang = "es"
) -> Response:
    return Response(to_json(lesson_json(rulebook, seed, lang)), media_type="application/json")


async def _rooms_drills(
    request: Request,
    seed: Annotated[int, Query(ge=0, le=MAX_SEED)],
    name: Annotated[str, Query(max_length=300)] = "-",
    lang: Lang = "es",
) -> Response:
    """The body is a room's own rulebook. It is not stored."""
    lesson = await run_in_threadpool(rooms_lesson, printable(name), await request.body(), seed, lang)
    return Response(to_json(lesson), media_type="application/json")
