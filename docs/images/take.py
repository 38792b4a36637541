"""Takes the manual's pictures from `tallador demo`'s room, in Spanish. `make pictures` runs it.

It needs a Chromium: the one on PATH, or the one that TALLADOR_CHROMIUM names.
"""

import io
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

HERE = Path(__file__).parent
TALLADOR = (sys.executable, "-m", "tallador")
WIDTH = 1320
COLOURS = 256


def run(*words: str) -> str:
    return subprocess.check_output([*TALLADOR, *words], encoding="utf-8")


class Room:
    """The served room, as its manager sees it in a browser and over the API."""

    def __init__(self, page: Page, url: str, db: str) -> None:
        self.page, self._url = page, url
        link = json.loads(run("token", "--label", "Marta Gómez", "--url", url, "--db", db, "--json"))["link"]
        with page.expect_response("**/api/sign-in*") as signing_in:
            page.goto(link)
        self._headers = {"Authorization": f"Bearer {signing_in.value.json()['token']}"}
        page.wait_for_load_state("networkidle")

    def api(self, path: str, **body: Any) -> Any:
        method = "POST" if body else "GET"
        answer = self.page.request.fetch(
            f"{self._url}/api/{path}", method=method, headers=self._headers, data=body or None
        )
        assert answer.ok, answer.text()
        return answer.json()

    def open(self, path: str, height: int) -> None:
        self.page.goto("about:blank")  # Or a change of the fragment alone would load nothing.
        self.page.set_viewport_size({"width": WIDTH, "height": height})
        self.page.goto(f"{self._url}/{path}")

    def press(self, *names: str, within: str = "body") -> None:
        for name in names:
            self.page.locator(within).get_by_role("button", name=name).first.click()

    def save(self, name: str, shows: str, part: str | None = None) -> None:
        """Once the page `shows` those words: the window, or only the `part` with that selector."""
        expect(self.page.locator("body")).to_contain_text(shows)
        self.page.mouse.move(0, 0)
        subject = self.page.locator(part) if part else self.page
        picture = Image.open(io.BytesIO(subject.screenshot(animations="disabled"))).convert("RGB")
        palette = picture.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=4, dither=Image.Dither.NONE)
        palette.save(HERE / f"{name}.png", optimize=True)


@contextmanager
def demo_room() -> Iterator[Room]:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        db = str(Path(folder, "demo.db"))
        run("demo", db)
        chromium = shutil.which(os.environ.get("TALLADOR_CHROMIUM", "chromium"))
        in_spanish: dict[str, str | float | bool] = {**os.environ, "LANGUAGE": "es"}  # The browser's own buttons.
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-lcd-text"], env=in_spanish)
        run("token", "--label", "Rita Paz", "--role", "auditor", "--db", db)
        with subprocess.Popen(
            [*TALLADOR, "serve", "--json", "--port", "0", "--db", db], stdout=subprocess.PIPE
        ) as server:
            try:
                assert server.stdout is not None
                yield Room(browser.new_page(locale="es-AR"), json.loads(server.stdout.readline())["url"], db)
            finally:
                server.terminate()


def staff(room: Room) -> None:
    for name in ("Carla", "Julián"):
        room.api("tokens", role="dealer", label=name)
    room.open("staff", 500)
    room.save("staff", "Julián")


def desk(room: Room) -> None:
    room.open("desk", 760)
    room.page.get_by_label("Notas").fill((HERE.parents[1] / "examples" / "reclamo.txt").read_text("utf-8"))
    room.page.get_by_role("combobox", name="Reglamento").select_option("pba")
    room.press("Auditar")
    room.save("desk", "22.000")


def stored_nights(room: Room) -> None:
    sessions = room.api("sessions")["sessions"]
    disputed = next(each["id"] for each in sessions if each["origin"] == "imported")
    night = next(each["id"] for each in sessions if each["rulebook"] == "caba")

    room.open(f"replay#session={disputed}", 900)
    room.press("Disputas", "Resolver")
    room.page.get_by_role("combobox", name="Resolución").select_option("correct")
    room.save("dispute", "30.000", "dialog[open]:has(select)")

    events = room.api(f"sessions/{night}/events?limit=1000")["events"]
    raises = [each["version"] for each in events if each["event"]["type"] == "raised" and each["event"]["to"] > 15_000]
    room.open(f"replay#session={night}&at={raises[0]}", 860)
    room.save("replay", "Íntegra")

    room.open(f"console#session={night}", 800)
    room.save("account", "Guardar para Excel", ".closed")

    room.open("inspection", 800)
    room.save("inspection", "Guardar para Excel")


def seals(room: Room) -> None:
    room.open("seals", 570)
    room.press("Comprobar")
    room.save("seals", "Sin un sello")


def opening(room: Room) -> None:
    room.open("console", 900)
    room.page.get_by_role("combobox", name="Reglamento").select_option("pba")
    typed = {"Nombre de la mesa": "Mesa 3", "Tallador": "Julián", "Ciega chica": "500", "Ciega grande": "1.000"}
    for label, text in (typed | {"Ficha mínima": "500", "Derecho de asiento": "5 mil"}).items():
        room.page.get_by_role("textbox", name=label).fill(text)
    room.save("opening", "Se lee 5.000", "section.panel:has(form)")


def console(room: Room) -> None:
    terms = {"small_blind": 500, "big_blind": 1000, "chip": 500, "seat_fee": 5000, "seats": 6}
    table = room.api("sessions", rulebook="pba", kind="recorded", name="Mesa 3", dealer="Julián", terms=terms)["id"]

    def give(do: str, **rest: Any) -> None:
        room.api(f"sessions/{table}/commands", do=do, **rest)

    def play(*moves: tuple[int, str, int | None]) -> None:
        for seat, move, to in moves:
            give("act", seat=seat, move=move, to=to)

    for seat, player in enumerate(("Ana", "Bruno", "Dani", "Eli", "Fede", "Carla"), 1):
        give("seat", player=player, seat=seat, chips=9000 if player == "Bruno" else 100_000)
    give("start_hand", button=6)
    give("deal")

    room.open(f"console#session={table}", 760)
    room.press("Llamar al jefe de sala")
    answers = ("Fichas o palabras", "No dijo nada", "10.000", "Seguir", "Un solo movimiento", "Ver qué corresponde")
    room.press(*answers, within="dialog")
    room.save("floor", "Aplicar la decisión")

    give("retract")
    play(
        (3, "fold", None),
        (4, "fold", None),
        (5, "fold", None),
        (6, "call", None),
        (1, "call", None),
        (2, "check", None),
    )
    give("board", cards=["9h", "7c", "2d"])
    play((1, "bet", 5000), (2, "raise", 8000), (6, "call", None))
    room.open(f"console#session={table}", 760)
    room.save("console", "Igualar 3.000")


def practice(room: Room) -> None:
    room.open("practice", 660)
    room.save("practice", "0 de 31")


if __name__ == "__main__":
    expect.set_options(timeout=30_000)
    with demo_room() as served:
        for take in (staff, desk, stored_nights, seals, opening, console, practice):
            take(served)
