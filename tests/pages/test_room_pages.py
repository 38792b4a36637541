"""A room's own rulebook in the pages and over HTTP, and the practice level on the floor's rulings."""

import json

from playwright.sync_api import expect

from support import ROOT
from support.browser import HOSTILE, check_looks, press
from tallador.practice.lesson import lesson_json

EXAMPLE = (ROOT / "examples" / "sala.toml").read_text("utf-8")
NOTES = "ciegas 500/1.000\nbotón A\nA 90.000, B 90.000, C 90.000, D 90.000\n\nD sube a 4.000\nA sube a 6.000\n"


def load(page, text):
    file = {"name": "sala.toml", "mimeType": "text/plain", "buffer": text.encode("cp1252")}
    page.locator(".room-rulebook input").set_input_files(file)


def test_a_manager_opens_a_table_under_the_rooms_rulebook(room, visit):
    page = visit(room.link("/console", fragment="new=1"), locale="es-AR")
    load(page, EXAMPLE.replace("asientos =", "asentos ="))
    expect(page.locator(".room-rulebook")).to_contain_text(
        "línea 13: asentos: No existe esa clave. ¿Quisiste decir asientos?"
    )
    visit.excuse("422")
    load(page, EXAMPLE.replace("Sala de ejemplo", HOSTILE))
    expect(page.get_by_label("Ciega grande")).to_have_value("1.000")
    check_looks(page, [390])
    press(page, "Abrir la mesa")
    expect(page.locator(".tag").first).to_have_text(f"{HOSTILE} (PBA)")
    check_looks(page, [390])


def test_the_desk_rules_under_it_beside_both_rulebooks(room, visit):
    page = visit(room.link("/desk"), locale="es-AR")
    page.get_by_label("Notas").fill(NOTES)
    press(page, "Auditar")
    expect(page.locator(".ruling")).to_have_count(2)
    load(page, EXAMPLE.replace("punto 12", HOSTILE))
    expect(page.locator(".ruling h3")).to_contain_text(["Sala de ejemplo (PBA)", "CABA", "PBA"])
    expect(page.locator(".ruling").first).to_contain_text(f"no comprobó: «Reglamento interno de ejemplo, {HOSTILE}»")
    check_looks(page)
    press(page, "Informe para imprimir")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text(HOSTILE)


def test_a_request_gives_the_rulebooks_text_and_never_its_path(room):
    def opened(token, **body):
        return room.server.http.post("/api/sessions", json=body, headers={"Authorization": f"Bearer {token}"})

    path, manager = str(ROOT / "examples" / "sala.toml"), room.manager.token
    terms = opened(manager, rulebook="pba", room_rulebook=EXAMPLE).json()["terms"]
    assert (terms["rulebook"], terms["chip"], terms["room"]["name"]) == ("pba", 500, "Sala de ejemplo")
    assert opened(room.manager.invite("dealer").token, rulebook="pba", room_rulebook=EXAMPLE).status_code == 403
    for body in (
        {"rulebook": path},
        {"rulebook": "pba", "room_rulebook": path},
        {"rulebook": "caba", "room_rulebook": EXAMPLE},
    ):
        assert opened(manager, **body).status_code == 422


def test_progress_saved_with_four_levels_goes_on_to_the_fifth(room, visit):
    saved = {
        "seed": 9,
        "edition": lesson_json("pba", 9, "es")["edition"],
        "first": [0] * 21,
        "corrected": [],
        "tested": [],
    }
    page = visit(f"{room.server.url}/practice", locale="es-AR")
    expect(page.locator(".box.open")).to_have_count(31)
    page.evaluate("saved => localStorage.setItem('tallador.practice.pba', saved)", json.dumps(saved))
    page.reload()
    expect(page.locator(".asking h2")).to_have_text("Nivel 5 · Decisiones del jefe de sala")
    page.get_by_role("button", name="Es una subida a 25").click()
    expect(page.locator(".verdict")).to_contain_text("Tomado de TDA 2024, 44")
    check_looks(page)
    page.reload()
    expect(page.locator(".count")).to_contain_text("22 de 31")
