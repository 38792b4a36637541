"""The HTTP service, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from os import PathLike, fspath
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from tallador.db.log.store import Store
from tallador.pages.site import mount
from tallador.web import limits
from tallador.web.background.batch_runner import BatchRunner
from tallador.web.background.bookkeeper import keep_books
from tallador.web.calls import answer
from tallador.web.gate import Gate
from tallador.web.open_sessions import OpenSessions
from tallador.web.routes import (
    all_events,
    audits,
    batches,
    books,
    desk_table,
    disputes,
    feed,
    leads,
    screens,
    seals,
    sessions,
    tables,
    tokens,
    whatif,
)
from tallador.web.wire import shapes
from tallador.web.wire.invalid import problem_with
from tallador.web.wire.openapi import describe
from tallador.web.wire.problems import response_for


def create_app(location: str | PathLike[str], *, rate: int = limits.RATE) -> FastAPI:
    """Creates and migrates the database if need be. `rate` is the requests a second that one token may make."""
    open_sessions = OpenSessions(Store(location))
    app = FastAPI(
        title="Tallador",
        version=version("tallador"),
        lifespan=_lifespan,
        docs_url=None,  # Those pages load scripts from other hosts.
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={RequestValidationError: _refuse, HTTPException: _refuse},
    )
    app.state.open_sessions = open_sessions
    app.state.runner = BatchRunner(open_sessions, fspath(location))
    app.add_middleware(Gate, open_sessions=open_sessions, rate=rate)
    for module in (
        tables,
        sessions,
        books,
        feed,
        all_events,
        audits,
        disputes,
        leads,
        batches,
        tokens,
        screens,
        desk_table,
        whatif,
        seals,
    ):
        app.include_router(module.router)
    app.get("/healthz", response_model=shapes.Health, tags=["health"])(check_health)
    mount(app)
    describe(app)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    open_sessions: OpenSessions = app.state.open_sessions
    duties = (open_sessions.keep_time(), app.state.runner.keep_running(), keep_books(open_sessions))
    chores = [asyncio.create_task(duty) for duty in duties]
    try:
        yield
    finally:
        for chore in chores:
            chore.cancel()
        await asyncio.wait(chores)
        app.state.runner.stop()
        open_sessions.close()


async def check_health(request: Request) -> Response:
    """Needs no token. Answers 503 while the database is down."""
    open_sessions: OpenSessions = request.app.state.open_sessions
    await open_sessions.quickly(open_sessions.store.end_of, "")
    return answer({"status": "ok"})


async def _refuse(request: Request, error: Any) -> Response:
    return response_for(problem_with(error), request.scope, getattr(error, "headers", None))
