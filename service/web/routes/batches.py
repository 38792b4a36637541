"""Routes that start, watch, cancel and read batches of simulated sessions."""

import json
import secrets
from functools import lru_cache
from hashlib import sha256
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.responses import HTMLResponse

from tallador.db.errors import ID_REUSED
from tallador.db.service.batch_queue import Job
from tallador.db.service.tokens import moment, wall_clock
from tallador.events.limits import MAX_CHIPS
from tallador.reports.study import report_html
from tallador.reports.study_terms import terms_in_brief
from tallador.rules.session.validation import BadKey
from tallador.simulator.study.definition import Study, StudyFile, study_from
from tallador.simulator.study.plan import usual_amounts
from tallador.simulator.study.precision import sessions_at_first
from tallador.simulator.study.wording.oddities import warnings_for
from tallador.simulator.study.wording.term_words import for_a_form
from tallador.text.errors import BadInput, Conflict
from tallador.text.words import Lang, Text
from tallador.web import limits
from tallador.web.background.batch_runner import BatchRunner
from tallador.web.calls import Asked, Call, answer, page
from tallador.web.wire import bodies, shapes
from tallador.web.wire import results as records
from tallador.web.wire.problems import Problem

router = APIRouter(tags=["batches"])

_NO_BATCH = Text("There is no batch {name}.", "No hay ningún lote {name}.")
_NO_RESULTS = Text(
    "Batch {name} has no results: it is {status}.", "El lote {name} no tiene resultados: su estado es {status}."
)
_QUEUE_FULL = Text(
    "{most} batches are waiting already. Cancel one, or wait for one to finish.",
    "Ya hay {most} lotes en espera. Cancelá uno, o esperá a que alguno termine.",
)

Blind = Annotated[int, Query(ge=0, le=MAX_CHIPS)]
BatchId = Annotated[str, Path(pattern=r"^[0-9a-f]{16}$")]


async def _runner(request: Request, call: Asked) -> BatchRunner:
    call.require("manager", "auditor")
    call.require_the_whole_room()
    runner: BatchRunner = request.app.state.runner
    return runner


Runner = Annotated[BatchRunner, Depends(_runner)]


@router.post("/api/batches", status_code=202, response_model=records.Batch, openapi_extra=shapes.KEYED)
async def start_batch(study: StudyFile, call: Asked, runner: Runner) -> Response:
    """Queues a study. Batches are for managers and auditors, and seat only the built-in players."""
    job = await call.slowly(_queue, call, runner, study)
    runner.wake.set()
    response = answer(_job_json(job, call.lang), 202)
    response.headers["Location"] = f"/api/batches/{job.id}"
    return response


def _study(values: dict[str, Any]) -> Study:
    most = limits.BATCH_SESSIONS_WITH_EVENTS if values.get("keep") == "events" else limits.BATCH_SESSIONS
    return study_from(values, most_sessions=most)


def _queue(call: Call, runner: BatchRunner, written: StudyFile) -> Job:
    values = written.model_dump(exclude_unset=True)
    study, key = _study(values), call.key(written)
    name = secrets.token_hex(8) if key is None else sha256(f"{key.caller}\n{key.id}".encode()).hexdigest()[:16]
    job = Job(
        name,
        study.title,
        json.dumps(values),
        call.caller.id,
        "queued",
        wall_clock(),
        study.of_size(sessions_at_first(study)).total,
    )
    stored = runner.queue.add(job, limits.BATCHES_WAITING)
    if stored is None:
        raise Problem("too_many", _QUEUE_FULL.of(most=limits.BATCHES_WAITING))
    if key is not None and json.loads(stored.study) != values:
        raise Conflict(ID_REUSED.of(id=key.id))
    return stored


@router.get("/api/batches", response_model=records.BatchList)
async def list_batches(
    call: Asked,
    runner: Runner,
    skip: Annotated[int, Query(ge=0, le=bodies.MAX_VERSION)] = 0,
    limit: Annotated[int, Query(ge=1, le=limits.PAGE)] = 50,
) -> Response:
    """Newest first."""
    return answer(
        {"batches": [_job_json(job, call.lang) for job in await call.quickly(runner.queue.listed, skip, limit)]}
    )


@router.get("/api/batches/usual", include_in_schema=False)
async def usual_terms(small_blind: Blind, big_blind: Blind, _: Runner) -> Response:
    """For the studies page: the amounts that follow the blinds."""
    return answer(usual_amounts(small_blind, big_blind))


@router.post("/api/batches/check", include_in_schema=False)
async def check_study(study: dict[str, Any], call: Asked, _: Runner) -> Response:
    """For the studies page: what is odd in a study, or why it would be refused."""
    return answer(await call.slowly(_checked, study, call.lang))


def _checked(values: dict[str, Any], lang: Lang) -> dict[str, Any]:
    try:
        plans = [variant.plan for variant in _study(values).variants]
    except BadInput as fault:
        return {"warnings": [], "refusal": for_a_form(fault, lang) if isinstance(fault, BadKey) else fault.say(lang)}
    return {"warnings": warnings_for(((plan.terms, plan.settings) for plan in plans), lang), "refusal": None}


@router.get("/api/batches/{batch}", response_model=records.Batch)
async def get_batch(batch: BatchId, call: Asked, runner: Runner) -> Response:
    """Its status, and how many of its sessions are stored."""
    return answer(_job_json(await _job(call, runner, batch), call.lang))


@router.post("/api/batches/{batch}/cancel", response_model=records.Batch)
async def cancel_batch(batch: BatchId, call: Asked, runner: Runner) -> Response:
    """What was stored stays, and the same study goes on from there. A finished batch is left as it is."""
    await call.quickly(runner.queue.cancel, batch)
    runner.wake.set()
    return answer(_job_json(await _job(call, runner, batch), call.lang))


@router.post("/api/batches/{batch}/resume", response_model=records.Batch)
async def resume_batch(batch: BatchId, call: Asked, runner: Runner) -> Response:
    """Queues again one that was cancelled or failed. Any other is left as it is."""
    if not await call.quickly(runner.queue.resume, batch, limits.BATCHES_WAITING):
        raise Problem("too_many", _QUEUE_FULL.of(most=limits.BATCHES_WAITING))
    runner.wake.set()
    return answer(_job_json(await _job(call, runner, batch), call.lang))


@router.get("/api/batches/{batch}/results", response_model=records.BatchResults)
async def get_batch_results(batch: BatchId, call: Asked, runner: Runner) -> Response:
    """What `tallador simulate --json` prints. Answers 409 until the batch is done."""
    return Response(_results(await _job(call, runner, batch)), media_type="application/json")


@router.get("/api/batches/{batch}/report", response_class=HTMLResponse)
async def get_batch_report(batch: BatchId, call: Asked, runner: Runner, links: bool = True) -> Response:
    """The results as one page, with charts. A copy to keep is asked for with no `links`, which lead to this server."""
    link = "/replay#session={}".format if links else None
    results = _results(await _job(call, runner, batch))
    return page(await call.slowly(lambda: report_html(json.loads(results), call.lang, link)))


async def _job(call: Call, runner: BatchRunner, name: str) -> Job:
    job = await call.quickly(runner.queue.named, name)
    if job is None:
        raise Problem("not_found", _NO_BATCH.of(name=name))
    return job


def _results(job: Job) -> str:
    if job.status != "done" or job.outcome is None:
        raise Problem("conflict", _NO_RESULTS.of(name=job.id, status=job.status))
    return job.outcome


def _job_json(job: Job, lang: Lang) -> dict[str, Any]:
    shown = {name: getattr(job, name) for name in ("id", "title", "done", "total", "asked_by")} | {
        "status": job.true_status
    }
    error = json.loads(job.outcome)[lang] if job.status == "failed" and job.outcome else None
    return shown | {
        "asked_at": moment(job.asked_at),
        "study": json.loads(job.study),
        "terms": _terms(job.study, lang),
        "error": error,
    }


@lru_cache(maxsize=256)  # The page asks for the list every second.
def _terms(study: str, lang: Lang) -> str:
    try:
        return terms_in_brief(study_from(json.loads(study)), lang)
    except BadInput:  # It is listed all the same, and fails with the reason if it is played.
        return ""
