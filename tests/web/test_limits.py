import pytest

from support.room import in_process
from tallador.web import gate, limits

JSON = {"Content-Type": "application/json"}


def sent(caller, content, path="/api/sessions", **headers):
    response = caller.send("POST", path, content=content, headers=JSON | headers, expect="any")
    assert response.headers["content-type"] == "application/problem+json"
    return response.status_code, response.json()["code"]


def test_a_body_past_the_limit_is_refused_whether_or_not_it_says_its_length(manager):
    padded = b"{}".ljust(limits.BODY_BYTES)
    assert sent(manager, padded) == (422, "invalid")
    assert sent(manager, padded + b" ") == sent(manager, iter([padded, b" "])) == (413, "too_large")
    assert sent(manager, b"", "/api/audits", **{"Content-Length": str(limits.UPLOAD_BYTES + 1)}) == (413, "too_large")


def test_nesting_is_counted_outside_strings_only(manager):
    assert sent(manager, b'{"a":' * limits.NESTING + b"1" + b"}" * limits.NESTING) == (422, "invalid")
    assert sent(manager, b'{"a":"]]\\"]]","b":' + b"[" * limits.NESTING) == (413, "too_large")
    assert sent(manager, b"[" * 60_000) == (413, "too_large")
    assert manager.post("/api/sessions", {"rulebook": "pba", "name": '"' + "[{" * 20})["table"]["name"].endswith("[{")


@pytest.mark.parametrize(
    "content", [b"", b"{", b"[]", b"\xff\xfe", "{}".encode("utf-16"), b'{"rulebook":' + b"9" * 5000 + b"}"], ids=len
)
def test_what_is_not_a_json_object_is_unreadable(manager, content):
    assert sent(manager, content) == (400, "malformed")


@pytest.mark.parametrize("text", [b"\\ud800", b"\\u0000", b"\\u202e"])
def test_text_that_no_database_or_terminal_should_get_is_refused(location, text):
    with in_process(location) as manager:
        table = manager.open()
        table.do("start_hand")
        for path, body in [
            (f"{table.path}/commands", b'{"do":"seat","player":"%s"}'),
            (f"{table.path}/commands", b'{"do":"end","%s":1}'),
            (f"{table.path}/commands", b'{"do":"%s"}'),
            (f"{table.path}/disputes", b'{"hand":1,"why":"%s"}'),
            ("/api/tokens", b'{"role":"dealer","label":"%s"}'),
            ("/api/batches", b'{"rulebook":"pba","terms":{"%s":1}}'),
        ]:
            assert sent(manager, body % text, path, **{"Idempotency-Key": "k"}) == (422, "invalid")


def test_a_token_past_its_rate_waits_and_nobody_else_does(db, monkeypatch):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(gate, "time", clock := Clock())
    with in_process(db, rate=3) as manager:
        hasty = manager.invite("spectator")
        answers = [hasty.send("GET", "/api/me", expect="any") for _ in range(8)]
        assert [answer.status_code for answer in answers] == [200] * 6 + [429] * 2
        assert answers[-1].headers["retry-after"] == "1"
        manager.get("/api/me")
        clock.now += 1
        assert [hasty.send("GET", "/api/me", expect="any").status_code for _ in range(4)] == [200] * 3 + [429]


def test_unknown_routes_and_methods_are_problems_too(manager):
    assert manager.get("/api/nothing", expect=404, lang="es")["title"] == "No encontrado"
    assert manager.send("PUT", "/api/me", expect=405).headers["allow"] in ("GET", "GET, HEAD")  # By FastAPI's version.
