"""Practice keeps a trainee's progress, and fits a phone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from support import ROOT
from support.browser import carried, check_looks, press

PHONE = {"width": 375, "height": 667}
ROOM = (ROOT / "examples" / "sala.toml").read_text("utf-8")

# What of the rulebook, the question and the table is off the first screen, and what has fallen off the felt.
_OUT_OF_SIGHT = """() => {
  const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
  const lost = ["main select", ".question", ".table"]
    .filter((part) => box(part).top < 0 || box(part).bottom > innerHeight);
  const [table, pot] = [box(".table"), box(".pot")];
  const felt = getComputedStyle(document.querySelector(".table"), "::before");
  const rim = parseFloat(felt.borderTopWidth);
  const off = pot && (pot.top < table.top + parseFloat(felt.top) + rim
    || pot.bottom > table.bottom - parseFloat(felt.bottom) - rim);
  return off ? [...lost, "the pot"] : lost;
}"""


@pytest.fixture
def practice_file(cli, monkeypatch):
    monkeypatch.setattr("tallador.practice.lesson.LESSONS_IN_A_FILE", 2)

    def write(name, words):
        assert cli(f"practice --lang es --html {name} {words}").code == 0
        return Path(name).resolve()

    return write


def tab(page, address):
    other = page.context.new_page()
    other.goto(address)
    expect(other.locator(".question").first).to_be_visible()
    return other


def answer(page, *keys):
    for key in keys:
        page.locator(f"[data-key='{key}']").click()
        press(page, "Seguir")


def key_of(drill, *, right):
    return next(n for n, choice in enumerate(drill["choices"], 1) if (choice["mistake"] is None) == right)


def drills_of(lesson):
    return [drill for level in lesson["levels"] for drill in level["drills"]]


def test_a_second_file_has_its_own_rulebook_seed_and_progress(practice_file, visit):
    first = visit(practice_file("first.html", "--seed 8").as_uri(), locale="es-AR")
    answer(first, 1, 1)
    first.get_by_label("Reglamento").select_option("caba")
    first.get_by_label("Reglamento").select_option("pba")
    path = practice_file("second.html", "--seed 7 --rulebook caba")  # Its second lesson is the other file's first.
    second = tab(first, path.as_uri())
    expect(second.get_by_label("Reglamento")).to_have_value("caba")
    second.get_by_label("Reglamento").select_option("pba")
    story = drills_of(carried(path, "es")["lessons"]["pba"][0])[0]["story"]
    expect(second.locator(".written li")).to_have_text([line["text"] for line in story])
    expect(second.locator(".count")).to_contain_text("0 de 31")


def test_opening_a_second_file_erases_nothing_of_the_firsts(practice_file, visit):
    first = visit(practice_file("first.html", "--seed 8").as_uri(), locale="es-AR")
    answer(first, 1, 1)
    answer(tab(first, practice_file("second.html", "--seed 100").as_uri()), 1)
    first.reload()
    expect(first.locator(".count")).to_contain_text("2 de 31")


def test_an_older_tab_overwrites_no_answer(practice_file, visit):
    path = practice_file("one.html", "--seed 8")
    drills = drills_of(carried(path, "es")["lessons"]["pba"][0])
    older = visit(path.as_uri(), locale="es-AR")
    expect(older.locator(".count")).to_contain_text("0 de 31")
    newer = tab(older, path.as_uri())
    answer(newer, *(key_of(drill, right=True) for drill in drills[:3]))
    answer(older, key_of(drills[0], right=False))
    for page in (older, tab(older, path.as_uri())):
        expect(page.locator(".count")).to_have_text("3 bien al primer intento · 3 de 31 respondidas")


def test_with_no_connection_the_rulebook_on_show_is_that_of_the_drills(room, visit):
    page = visit(f"{room.server.url}/practice", locale="es-AR")
    answer(page, 1)
    page.route("**/practice/drills*", lambda route: route.abort())
    page.get_by_label("Reglamento").select_option("caba")
    expect(page.get_by_role("alert")).to_contain_text("No se pudieron cargar")
    expect(page.get_by_label("Reglamento")).to_have_value("pba")
    press(page, "Ejercicios nuevos")
    page.unroute("**/practice/drills*")
    page.reload()
    expect(page.get_by_label("Reglamento")).to_have_value("pba")
    expect(page.locator(".count")).to_contain_text("1 de 31")
    visit.excuse("ERR_FAILED")


def test_new_drills_ask_before_leaving_mistakes_uncorrected(practice_file, visit):
    path = practice_file("one.html", "--seed 8")
    first, *rest = drills_of(carried(path, "es")["lessons"]["pba"][0])
    page = visit(path.as_uri(), locale="es-AR")
    expect(page.locator(".question")).to_be_visible()
    for key in [key_of(first, right=False), *(key_of(drill, right=True) for drill in rest)]:
        page.keyboard.press(str(key))
        page.keyboard.press("Enter")
    expect(page.locator(".test")).to_have_count(3)
    page.evaluate("() => { window.confirm = (words) => { window.asked = words; return false; }; }")
    press(page, "Ejercicios nuevos")
    assert "1 error sin corregir" in page.evaluate("window.asked ?? ''")
    expect(page.locator(".box.wrong")).to_have_count(1)


def test_on_a_phone_the_rulebook_and_every_question_are_in_view_with_the_table(room, visit):
    page = visit(f"{room.server.url}/practice", locale="es-AR", has_touch=True)
    page.set_viewport_size(PHONE)
    page.route("**/practice/drills*", lambda route: route.continue_(url=f"{route.request.url}&seed=9"))
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.locator(".question")).to_be_visible()
    lost = {}
    for number in range(1, 32):
        lost[number] = page.evaluate(_OUT_OF_SIGHT)
        page.keyboard.press("1")
        page.keyboard.press("Enter")
    assert {number: parts for number, parts in lost.items() if parts} == {}


def test_served_practice_takes_a_rooms_own_rulebook_and_remembers_it(room, visit):
    def load(text):
        file = {"name": "sala.toml", "mimeType": "text/plain", "buffer": text.encode("cp1252")}
        page.locator("input[type=file]").set_input_files(file)

    page = visit(f"{room.server.url}/practice", locale="es-AR")
    expect(page.get_by_role("button", name="Cargar el reglamento de la sala")).to_be_visible()
    load(ROOM.replace("asientos =", "asentos ="))
    expect(page.get_by_role("alert")).to_contain_text("sala.toml, línea 13: asentos")
    visit.excuse("422")
    load(ROOM)
    expect(page.locator("option:checked")).to_have_text("Sala de ejemplo (PBA)")
    answer(page, 1)
    page.reload()
    expect(page.locator("option:checked")).to_have_text("Sala de ejemplo (PBA)")
    expect(page.locator(".count")).to_contain_text("1 de 31")
    check_looks(page, [375])
    page.get_by_label("Reglamento").select_option("pba")
    expect(page.locator(".count")).to_contain_text("0 de 31")
    assert room.server.http.post("/practice/drills?seed=1", content=b"#" * 2**20).status_code == 413
