"""The pages' main paths and every printed report, in Spanish: in Firefox on PostgreSQL, and in Chromium on SQLite."""

import base64
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.print_page_options import PrintOptions

from support import ROOT, missing, webdriver
from support.room import Caller, Server, manager_token
from tallador.db.log.store import Store
from tallador.live.demo_room import fill

GUIDE = (ROOT / "docs" / "guia.md").read_text("utf-8")
GUIDES_STORY, GUIDES_HAND = re.findall(r"```text\n(.*?)```", GUIDE, re.DOTALL)
WORDS = """
const texts = [...document.body.querySelectorAll("*")].filter((each) => each.checkVisibility())
  .flatMap((each) => [...each.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE));
return texts.map((text) => text.data).join(" ");
"""


@pytest.fixture(scope="module", params=["firefox", "chromium"])
def browser(request, tmp_path_factory):
    with getattr(webdriver, request.param)(tmp_path_factory.mktemp("profile")) as driver:
        # Only a browser whose own words are Spanish reads numbers and dates as it does in the room.
        complaint = "return Object.assign(document.createElement('input'), {required: true}).validationMessage"
        if "campo" not in driver.execute_script(complaint):
            missing(f"Spanish for {request.param}")
        yield webdriver.Person(driver)


@pytest.fixture(scope="module")
def room(browser, request, tmp_path_factory):
    """The demo room, served. Yields its manager."""
    in_firefox = browser.driver.name == "firefox"
    db = request.getfixturevalue("postgres").new_database() if in_firefox else tmp_path_factory.mktemp("room") / "db"
    with Store(db) as store:
        fill(store)
    with Server(str(db)) as server:
        manager = Caller(server.http, manager_token(db))
        manager.db = db
        manager.url = server.url if in_firefox else server.url.replace("127.0.0.1", webdriver.ACROSS_THE_ROOM)
        yield manager


@pytest.fixture
def person(browser):
    yield browser
    faults, browser.faults[:] = list(browser.faults), []
    assert faults == []


def link(room, path, role="manager"):
    return f"{room.url}{path}#token={room.invite(role, label='Marta').token}"


def test_a_manager_lets_a_dealer_in_who_plays_a_hand_that_is_disputed_and_corrected(person, room):
    person.open(link(room, "/staff"))
    person.type("Nombre y apellido", "Łucja Núñez")
    person.press("Crear su enlace")
    person.open(person.value("Enlace").replace("/#", "/console#"))
    person.type("Ciega chica", "500")
    person.type("Ciega grande", "1.000")
    person.press("Abrir la mesa")
    for seat, chips in enumerate(["50.000", "50,000", "$ 50.000", "50k"], 1):
        person.press("Sentar a un jugador")
        person.type("Nombre", f"J{seat}")
        person.type("Fichas que compra", chips)
        person.choose("Asiento que le tocó en el sorteo", str(seat))
        person.play("Sentar")
    session = re.search("session=([0-9a-f]+)", person.driver.current_url)[1]
    person.choose("Primer botón", "4")
    person.play("Empezar la primera mano", "Repartidas boca abajo")
    person.type("Total de la ronda", "10.000")
    person.play("Subir a 10.000", "Retirarse", "Retirarse", "Retirarse", "Pagar el pozo")

    def stacks():
        return [seat["stack"] for seat in room.get(f"/api/sessions/{session}")["seats"]]

    assert stacks() == [49_500, 49_000, 51_500, 50_000]
    person.press("Abrir disputa")
    person.type("Qué se disputa", "J2 no se había retirado")
    person.press("Abrir la disputa")
    person.sees("Quedó abierta")

    person.open(f"{link(room, '/replay')}&session={session}")
    person.press("Disputas")
    person.sees("Abierta por Łucja Núñez")
    person.press("Resolver")
    person.choose("Resolución", "void")
    person.type("Motivo", "Se anula")
    person.press("Registrar la resolución")
    person.sees("Se anula")
    assert stacks() == [50_000] * 4


def test_a_newcomer_follows_the_guide_to_a_first_ruling_and_its_report(person, room):
    person.open(link(room, "/"))
    assert person.driver.execute_script("return isSecureContext") == ("127.0.0.1" in room.url)
    person.press("Auditoría")
    person.press("Ejemplo")
    person.sees("Infracción · Línea")
    person.type("Notas", GUIDES_STORY)
    person.press("Auditar")
    person.sees("Ana sube a 30.000")
    person.press("Informe para imprimir")
    person.sees("raise.not-reopened")


def test_an_analyst_runs_a_study(person, room):
    person.open(link(room, "/studies"))
    for label, typed in [
        ("Sesiones", "2"),
        ("Ciega chica", "500"),
        ("Ciega grande", "1.000"),
        ("Asiento PBA", "5.000"),
    ]:
        person.type(label, typed)
    person.press("Empezar el estudio")
    person.sees("PBA, asiento de 5.000")


def test_a_replay_works_as_a_file(person, cli):
    Path("mano.txt").write_text(GUIDES_HAND, "utf-8")
    assert cli("import mano.txt --rulebook pba").code == cli("replay last --html sesión.html --lang es").code == 0
    person.open(Path("sesión.html").absolute().as_uri())
    person.sees("Habla: Dani")
    person.key(Keys.ARROW_RIGHT)
    person.sees("Habla: Ana")


def test_a_trainee_answers_a_drill(person, room):
    person.open(f"{room.url}/practice")
    person.sees("0 de 31")
    person.key("1")
    person.sees("1 de 31")


def printed(person, html):
    """The text of each A4 sheet. What falls off the paper is not in it."""
    Path("report.html").write_text(html, "utf-8")
    person.open(Path("report.html").absolute().as_uri())
    paper = PrintOptions()
    paper.set_page_size(PrintOptions.A4)
    Path("report.pdf").write_bytes(base64.b64decode(person.driver.print_page(paper)))
    reader = shutil.which("pdftotext") or missing("pdftotext")
    text = subprocess.check_output([reader, "-raw", "-enc", "UTF-8", "report.pdf", "-"], encoding="utf-8")
    return text.split("\f")[:-1]


def written_by(words):
    def write(room, cli, sessions):
        cli(f"{words.format(**sessions)} --html out.html --lang es --db", room.db)
        return Path("out.html").read_text("utf-8")

    return write


def served_at(path):
    return lambda room, cli, sessions: room.send("GET", path.format(**sessions), params={"lang": "es"}).text


# Each report, with something that it must say and the most sheets that it may take.
REPORTS = {
    "audit": (written_by("audit {disputed}"), "30.000", 3),
    "dispute": (served_at("/api/sessions/{disputed}/dispute-sheet/1"), "Ana reclama el pozo lateral", 3),
    "account": (written_by("account {night}"), "Carla", 2),
    "inspection": (written_by("inspect --from 2000-01-01"), "Julián", 6),
    "study": (written_by("compare --sessions 2 --blinds 500/1.000 --workers 1"), "CABA", 8),
}


@pytest.mark.parametrize("name", REPORTS)
def test_a_report_prints_whole_on_a4(person, room, cli, name):
    write, says, most_sheets = REPORTS[name]
    disputed = cli("dispute list --json --db", room.db).lines[0]["session"]
    night = cli("sessions --json --dealer Carla --db", room.db).lines[0]["id"]
    sheets = printed(person, write(room, cli, {"disputed": disputed, "night": night}))
    assert says in " ".join(" ".join(sheets).split()) and len(sheets) <= most_sheets
    assert all(len(sheet.split()) > 5 for sheet in sheets), "a sheet is all but blank"
    on_paper = "".join("".join(sheets).split())
    assert [word for word in person.driver.execute_script(WORDS).split() if word not in on_paper] == []
