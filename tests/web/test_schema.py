"""The OpenAPI schema against the service, by schemathesis."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from support import CASES
from support.room import Caller, Server, until

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    """A server with something behind every route, so that made-up requests get past the 404."""
    with Server(str(tmp_path_factory.mktemp("schema") / "room.db")) as server:
        manager = Caller(server.http, server.greeting["token"])
        batch = manager.post("/api/batches", {"rulebook": "pba", "sessions": 2})["id"]
        dealt, recorded = manager.open("standard"), manager.open("caba", kind="recorded")
        dealt.do("start_hand")
        dealt.do("start_hand", expect=422)
        dealt.call_down()
        manager.post(f"{dealt.path}/disputes", {"hand": 1, "why": "To see."})
        manager.post(f"{dealt.path}/disputes/1/resolution", {"outcome": "void", "why": "To see."})
        dealt.do("end")
        recorded.do("start_hand")
        recorded.do("deal")
        until(lambda: manager.get(f"/api/batches/{batch}")["status"], "done".__eq__)
        simulated = manager.get(f"/api/batches/{batch}/results")["first"]
        schema = schemathesis.openapi.from_dict(server.http.get("/openapi.json").json())
        yield server, manager, schema, {"session": [dealt.id, recorded.id, simulated], "batch": [batch]}
        assert server.kill() == ""


def operations(schema):
    return [found.ok() for found in schema.get_all_operations()]


def test_every_operation_is_described(room):
    document = room[2].raw_schema
    room[2].validate()
    assert {"/healthz", "/api/sessions"} <= document["paths"].keys()
    assert "HoleCardDealt" in str(document["components"]["schemas"]["Event"])
    assert "big_blind" in document["components"]["schemas"]["Terms"]["properties"]
    for path, methods in document["paths"].items():
        for operation in methods.values():
            assert operation["description"] and ("security" in operation) == path.startswith("/api/"), path
            assert "application/problem+json" in operation["responses"]["503"]["content"]


def test_real_answers_match_the_schema(room):
    _, manager, schema, known = room
    for operation in operations(schema):
        if operation.method.upper() == "GET" and not operation.path.endswith("/feed"):
            for session in known["session"] if "{session}" in operation.path else [None]:
                response = manager.send(
                    "GET", operation.path.format(session=session, batch=known["batch"][0]), expect="any"
                )
                assert response.status_code == 200 or session == known["session"][1], operation.path
                operation.validate_response(response)
    upload = (CASES / "faults.phhs").read_bytes()
    schema["/api/audits"]["POST"].validate_response(manager.send("POST", "/api/audits?rulebook=pba", content=upload))
    seated = manager.send("POST", f"{manager.open(players=0).path}/commands", {"do": "seat", "player": "Ana"})
    schema["/api/sessions/{session}/commands"]["POST"].validate_response(seated)


@pytest.mark.parametrize("mode", schemathesis.GenerationMode, ids=lambda mode: mode.value)
def test_schemathesis_finds_no_500(room, mode):
    server, manager, schema, known = room
    for operation in operations(schema):
        takes_input = operation.body or operation.path_parameters or len(operation.query) > 1  # Any `lang` will do.
        if takes_input or mode.value == "positive":
            fuzz(server, manager.invite("manager"), operation, mode, known)


def fuzz(server, caller, operation, mode, known):
    # Only a finished session's feed ends.
    choices = known | {"session": known["session"][:1]} if operation.path.endswith("/feed") else known
    examples = 60 if operation.path.endswith("/commands") else 12 if operation.method.upper() == "POST" else 5

    @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
    @given(case=operation.as_strategy(generation_mode=mode), data=st.data())
    def attempt(case, data):
        for name in choices.keys() & (case.path_parameters or {}).keys():
            case.path_parameters[name] = data.draw(st.sampled_from(choices[name]))
        case.call_and_validate(base_url=server.url, headers={"Authorization": f"Bearer {caller.token}"}, checks=CHECKS)

    attempt()
