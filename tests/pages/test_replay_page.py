"""The replay keeps a seat's view, explains itself, fits a phone, and asks what if."""

import shlex
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browser import check_looks, press
from support.felt import Felt, on_the_flop
from support.sessions import with_fresh_hashes
from tallador.db.log.store import Store
from tallador.events.hand import CardsShown
from tallador.pages.replay_frames import replay_frames
from tallador.rules.commands import Leave

PHONE = {"width": 375, "height": 667}


def stored(room, log, session):
    with Store(room.db) as store:
        store.add([with_fresh_hashes(session, log)])
    return f"session={session}"


def test_a_seats_written_hand_shows_no_card_ahead_of_time(cli, night, visit):
    shown = next(version for version, event in enumerate(night, 1) if isinstance(event, CardsShown))
    cli(f"replay last --seat 6 --at {shown - 1} --html page.html")
    page = visit(Path("page.html").resolve().as_uri())
    written = page.locator(".written")
    expect(written).to_contain_text("shows")
    assert written.locator(".to-come [data-card]").count() == 0
    assert "a pair" not in written.inner_text()
    page.keyboard.press("ArrowRight")
    expect(written.locator("[aria-current] [data-card]")).to_have_count(2)
    expect(written.locator("[aria-current]")).to_contain_text("a pair")
    page.keyboard.press("ArrowLeft")
    expect(written.locator(".to-come [data-card]")).to_have_count(0)


def test_on_a_phone_the_controls_cover_no_seat(room, night, visit):
    page = visit(room.link("/replay", fragment=stored(room, night, "a" * 16)), locale="es-AR", has_touch=True)
    page.set_viewport_size(PHONE)
    for keys in ([], ["]", "]", "Shift+ArrowRight", "m", "m"], ["j", "j"]):
        expect(page.locator(".call")).to_be_visible()
        for key in keys:
            page.keyboard.press(key)
        page.evaluate("scrollTo(0, 0)")
        table, controls = (page.locator(part).bounding_box() for part in (".table", ".transport"))
        assert table["y"] + table["height"] <= controls["y"]
        assert controls["y"] + controls["height"] <= PHONE["height"]
    check_looks(page, [375])


def test_a_dead_buttons_marker_gives_the_reason():
    felt = Felt("caba", 7)
    felt.fold_a_hand()
    felt.give(Leave(2))
    felt.fold_a_hand()
    felt.fold_a_hand()
    marks = replay_frames(felt.table.log, range(1, felt.table.version + 1), "es")["marks"]
    small, button = (mark for mark in marks if mark["kind"] == "dead_button")
    assert "Quien debía la ciega chica se fue" in small["text"] and "blind.dead-small" in small["source"]
    assert "La última ciega chica quedó muerta" in button["text"] and "button.dead" in button["source"]


def test_a_move_that_the_other_rulebook_bars_is_said_to_be_legal_here_and_why(room, visit):
    stacks = {"B": 100_000, "C": 100_000, "D": 12_000, "A": 100_000}
    felt = on_the_flop("caba", stacks, small_blind=500, big_blind=1000)
    felt.play("B bets 5000, C raises to 10000, D all-in, A folds, B calls")
    fragment = f"{stored(room, felt.table.log, 'b' * 16)}&at={felt.table.version}"
    page = visit(room.link("/replay", fragment=fragment), locale="es-AR")
    expect(page.locator(".turn .other")).to_contain_text("no puede subir")
    expect(page.locator(".turn")).to_contain_text(
        "puede subir: la apuesta creció 2.000 desde que habló, y acá una subida completa es 1.000"
    )


def test_what_if_is_asked_from_the_position_on_show_and_cited_in_a_dispute(room, visit):
    felt = Felt("pba", dict.fromkeys(("Ana", "Beto", "Caro", "Dani"), 50_000), small_blind=500, big_blind=1000)
    felt.deal("2c 7d 9h Js 3s", Ana="As Ah", Beto="Ks Kd").play("Caro folds, Dani folds, Ana calls, Beto checks")
    version = felt.everyone("check").play("Ana all-in").table.version
    felt.play("Beto calls")
    fragment = f"{stored(room, felt.table.log, 'c' * 16)}&at={version}"
    page = visit(room.link("/replay", "auditor", fragment), locale="es-AR")
    press(page, "¿Y si…?")
    expect(page.locator(".caution")).to_contain_text("Es exacto")
    page.get_by_label("Otra jugada de Beto").select_option("raise")
    page.get_by_label("A un total de").fill("60.000")
    press(page, "Comparar")
    expect(page.get_by_role("alert")).to_contain_text("no puede subir")
    expect(page.locator(".branch")).to_have_count(0)
    visit.excuse("422")
    page.get_by_label("Otra jugada de Beto").select_option("fold")
    press(page, "Comparar")
    expect(page.locator(".branch").nth(1).get_by_role("row", name="Beto")).to_contain_text("49.000-1.000")
    check_looks(page, [375])
    press(page, "Citarlo en una disputa")
    press(page, "Abrir disputa")
    press(page, "Abrir la disputa")
    expect(page.locator("dialog .notice.dispute")).to_contain_text(f"mano 1, desde el momento {version}")


def test_what_if_is_asked_of_notes_at_the_desk(room, visit):
    page = visit(room.link("/desk"), locale="es-AR")
    press(page, "Ejemplo")
    press(page, "¿Y si…?")
    expect(page.locator(".caution")).to_contain_text("jugadores supuestos")
    expect(page.locator(".branch h3").first).to_contain_text("La sala resuelve")


@pytest.mark.parametrize("db", ["tallador.db", "la sala.db"])
def test_the_terminals_hint_replays_a_hand_as_it_is_written(cli, db):
    said = cli("simulate --rulebook pba --sessions 1 --players 4 --workers 1 --db", db).out
    words = shlex.split(said.partition("To see a hand: tallador ")[2].splitlines()[0])
    assert ("--db" in words) == (db != "tallador.db")
    assert cli(*words).code == 0
