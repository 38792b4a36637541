"""No page shows a header, an internal key, a command-line flag, or a form that its reader cannot send."""

import re
import sys

import pytest
from playwright.sync_api import expect

from support.browser import press
from tallador.pages.site import PAGES
from tallador.web.routes.audits import _TOO_MANY_HANDS

JARGON = re.compile(r"Bearer|Authorization|Idempotency|`|\s--[a-z]|\b[a-z]+_[a-z]+\b|\^\[|\b(?:why|hand|session)\b")


def jargon_on(page):
    return JARGON.findall(page.locator("body").inner_text())


@pytest.mark.parametrize("role", ["dealer", "spectator", "seat"])
def test_a_page_that_a_role_is_not_offered_has_no_form_for_it(room, visit, role):
    token = room.manager.open().seat("Eli")["token"] if role == "seat" else room.manager.invite(role).token
    page = visit(f"{room.server.url}/desk#token={token}", locale="es-AR")
    expect(page.locator("main h1")).to_be_visible()
    offered = page.locator(".bar nav a").evaluate_all("links => links.map((link) => link.pathname)")
    reached_by_a_link = ["/", "/console", "/replay", *["/hands"] * (role == "dealer")]
    for path in PAGES.keys() - {*offered, *reached_by_a_link}:
        page.goto(room.server.url + path)
        expect(page.get_by_role("alert")).to_contain_text("Esta página es para")
        expect(page.locator("main :is(form, textarea, input, button)")).to_have_count(0)


def test_staff_of_one_table_are_not_offered_to_store_a_hand(room, visit):
    token = room.manager.invite("dealer", session=room.manager.open().id).token
    page = visit(f"{room.server.url}/desk#token={token}", locale="es-AR")
    press(page, "Ejemplo")
    expect(page.get_by_role("button", name="Informe para imprimir")).to_be_visible()
    expect(page.get_by_role("button", name="Guardar y abrir disputa")).to_have_count(0)


def test_a_refusal_is_told_in_a_readers_words(room, visit, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "mine.py").write_text("def play(spot): return spot.moves[1]")
    made = cli("simulate --rulebook pba --sessions 1 --keep summary --json --style mine:play --db", room.db).only
    table = room.manager.open()
    table.do("start_hand")
    page = visit(room.link("/replay", fragment=f"session={table.id}"), locale="es-AR")
    press(page, "Disputas")
    press(page, "Abrir disputa")
    page.get_by_label("Qué se disputa").fill("x" * 2001)
    press(page, "Abrir la disputa")
    found = {"a long reason": page.get_by_role("alert").inner_text()}
    for fragment in ("session=abc", f"session={table.id}&hand=x", f"session={made['first']}"):
        other = page.context.new_page()
        other.goto(f"{room.server.url}/replay#{fragment}")
        found[fragment] = other.get_by_role("alert").inner_text()
    page.route("**/disputes?*", lambda route: route.continue_(headers={}))  # As a proxy that drops the header would.
    press(page, "Abrir la disputa")
    expect(page.get_by_role("alert")).not_to_have_text(found["a long reason"])
    found |= {"no token": page.get_by_role("alert").inner_text(), "a long report": _TOO_MANY_HANDS.es}
    assert {case: said for case, said in found.items() if JARGON.search(said)} == {}
    assert found["a long reason"] == "Qué se disputa: Debe ser un texto de hasta 2.000 caracteres."
    visit.excuse("Failed to load resource")


@pytest.mark.parametrize("role", ["manager", "spectator"])
def test_no_page_opens_with_jargon(room, visit, role):
    table = room.manager.open()
    table.do("start_hand")
    page = visit(room.link("/", role), locale="es-AR")
    expect(page.locator("main h1")).to_be_visible()
    offered = page.locator(".bar nav a").evaluate_all("links => links.map((link) => link.href)")
    for address in [*offered, f"{room.server.url}/replay#session={table.id}"]:
        page.goto(address)
        page.wait_for_load_state("networkidle")
        assert page.locator("main h1").count() and jargon_on(page) == [], address
    # The list asks whether each chain is whole, and shows a refusal as "not checked".
    visit.faults[:] = [fault for fault in visit.faults if "status of 4" not in fault]
