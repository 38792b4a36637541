import re

from playwright.sync_api import expect

from support import CASES
from support.browser import HOSTILE, check_looks, press, stop_time
from support.felt import Felt
from support.meddling import meddle
from support.room import Server
from support.sessions import with_fresh_hashes
from tallador.db.log.store import Store

DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "faults.phhs"));
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


def seat(page, name, chips=None, at=None):
    press(page, "Seat a player")
    page.get_by_label("Name").fill(name)
    if chips:
        page.get_by_label("Chips bought").fill(str(chips))
    if at:
        page.locator("dialog select").select_option(str(at))
    press(page, "Seat")
    expect(page.locator(".players")).to_contain_text(name)


def play(page, *names):
    """Presses each button, and waits for the table to move on."""
    for name in names:
        version = page.locator(".live").get_attribute("data-version")
        press(page, name)
        expect(page.locator(".live")).not_to_have_attribute("data-version", version)


def enter(page, cards, button):
    page.get_by_label("Cards").fill(cards)
    play(page, button)


def test_a_dealer_records_a_hand_while_a_spectator_watches(room, visit):
    dealer = visit(room.link("/console", "dealer"))
    dealer.get_by_label("Name").fill(HOSTILE)
    dealer.get_by_label("Seats").fill("4")
    dealer.get_by_label("Big blind").fill("3")
    press(dealer, "Open the table")
    expect(dealer.get_by_role("alert")).to_contain_text("blind.amounts")
    visit.excuse("422")
    check_looks(dealer, [390])
    dealer.get_by_label("Big blind").fill("2")
    press(dealer, "Open the table")
    for number, (name, chips) in enumerate([("Beto", 202), (HOSTILE, 202), ("Dani", 27), ("Ana", 202)], 1):
        seat(dealer, name, chips, number)
    press(dealer, "Spectator's link")
    rail = visit(dealer.get_by_label("Link", exact=True).input_value(), width=390, locale="es-AR")
    press(dealer, "Close")

    dealer.get_by_label("First button").select_option("4")
    play(dealer, "Start the first hand", "Dealt face down", "Fold", "Take back", "Call 2", "Call 2", "Call 1", "Check")
    expect(rail.locator(".written s")).to_have_text("Dani (asiento 3) se retira.")
    for name in ("2 of clubs", "7 of diamonds", "9 of hearts"):
        press(dealer, name)
    check_looks(dealer, [390])
    play(dealer, "Deal to the board")
    dealer.keyboard.press("r")
    dealer.keyboard.type("10")
    play(dealer, "Bet 10", "Raise to 20")
    press(dealer, "All-in")
    play(dealer, "Raise to 25", "Fold", "Call 15")
    expect(dealer.locator(".moves button")).to_have_text(["Fold", "Call 5"])
    expect(dealer.locator(".controls .notice")).to_contain_text("The bet has grown by 5 since seat 2 acted")
    expect(rail.locator(".whose")).to_contain_text(f"Habla: {HOSTILE}")
    check_looks(dealer)

    play(dealer, "Call 5")
    for card in ("Js", "3s"):
        enter(dealer, card, "Deal to the board")
        play(dealer, "Check", "Check")
    enter(dealer, "Ks Kh", "Shows")
    play(dealer, "Mucks")
    enter(dealer, "as ah", "Shows")
    expect(dealer.locator(".payout")).to_have_text("Dani (seat 3) wins 83 from the pot.")
    play(dealer, "Pay the pot")
    expect(rail.locator(".payout")).to_contain_text("Dani (asiento 3) gana 83 del pozo.")
    expect(rail.locator(".board [data-card]")).to_have_count(5)

    press(dealer, "Flag a dispute")
    dealer.get_by_label("What is disputed").fill(HOSTILE)
    press(dealer, "Open the dispute")
    expect(dealer.locator(".toast")).to_contain_text("is open")
    dealer.get_by_role("link", name="Replay").click()
    dealer.get_by_role("button", name="Hand 1 · Dispute").click()
    expect(dealer.locator(".notice.dispute")).to_contain_text(HOSTILE)
    press(dealer, "Report")
    expect(dealer.frame_locator("iframe").locator("body")).to_contain_text(HOSTILE)
    press(dealer, "Close")
    dealer.get_by_role("link", name="Sessions").click()
    expect(dealer.get_by_role("row").filter(has_text=HOSTILE)).to_contain_text("Whole")
    check_looks(dealer)
    dealer.get_by_label("Rulebook").select_option("standard")
    expect(dealer.locator("main")).to_contain_text("No sessions here")


def test_an_inspector_opens_a_dispute_and_corrects_the_payout(room, visit):
    table = room.manager.open(players=3, kind="recorded")
    table.seat(HOSTILE, chips=200, seat=4)
    table.do("start_hand", button=4)
    table.do("deal")
    for _ in range(3):
        table.move("fold")
    table.do("pay")
    page = visit(room.link("/replay", "auditor", f"session={table.id}"))
    press(page, "Disputes")
    expect(page.get_by_role("dialog")).to_contain_text("No hand of this session is disputed.")
    press(page, "Flag a dispute")
    page.get_by_label("What is disputed").fill(HOSTILE)
    press(page, "Open the dispute")
    expect(page.locator("dialog .dispute")).to_contain_text("hand 1: open")

    dealer = visit(room.link("/replay", "dealer", f"session={table.id}"))
    press(dealer, "Disputes")
    expect(dealer.locator("dialog .dispute")).to_contain_text(HOSTILE)
    expect(dealer.get_by_role("button", name="Resolve")).to_have_count(0)

    press(page, "Resolve")
    expect(page.get_by_label("Ana · Seat 1")).to_be_hidden()
    page.get_by_label("Ruling").select_option("correct")
    page.get_by_label("Why").fill("The fold was Beto's")
    page.get_by_label("Your name").fill("Inspector")
    page.get_by_label("Ana · Seat 1").fill("9")
    press(page, "Record the ruling")
    expect(page.get_by_role("alert")).to_be_visible()
    visit.excuse("422")
    check_looks(page)
    page.get_by_label("Ana · Seat 1").fill("2")
    press(page, "Record the ruling")
    expect(page.locator("dialog .dispute")).to_contain_text("payout corrected")
    expect(page.locator("dialog .dispute tbody tr")).to_have_text(["1Ana02+2", "2Beto20-2"])
    expect(page.locator(".moments")).to_contain_text("payout corrected")
    check_looks(page)
    assert [seat["stack"] for seat in table.state()["seats"]] == [201, 199, 200, 200]


def test_a_dealer_sells_chips_lets_a_player_go_and_enters_hole_cards(room, visit):
    table = room.manager.open(players=5, kind="recorded")
    dealer = visit(room.link("/console", "dealer", f"session={table.id}"))
    press(dealer, "Buy: Ana")
    dealer.get_by_label("Chips", exact=True).fill("50")
    play(dealer, "Buy", "Break: Beto", "Back: Beto", "Leave: Eli", "Start the first hand")
    press(dealer, "Enter cards")
    dealer.get_by_label("Ana (seat 1)").fill("10h as")
    play(dealer, "Deal")
    ana, *others = table.state()["seats"]
    assert (ana["stack"] + ana["bet"], len(others)) == (250, 3)
    cards = dealer.locator(".table [data-card]")
    assert cards.evaluate_all("all => all.map(each => each.dataset.card)") == ["Th", "As"]


def test_a_double_tap_folds_one_player_and_only_what_is_legal_is_offered(room, visit):
    table = room.manager.open(players=3, kind="recorded")
    table.seat("Dani", chips=27, seat=4)
    table.do("start_hand", button=1)
    table.do("deal")
    table.move("raise", to=27)
    table.move("call")
    dealer = visit(room.link("/console", "dealer", f"session={table.id}"))
    box = dealer.get_by_role("button", name="Fold", exact=True).bounding_box()
    # Both taps and the answer between them, however slow this machine is, fall within one instant of the page's time.
    stop_time(dealer)
    dealer.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(dealer.locator(".whose")).to_contain_text("To act: Caro")
    dealer.mouse.click(box["x"] + 9, box["y"] + 9)
    dealer.clock.resume()
    play(dealer, "Call 25")
    assert [seat["status"] for seat in table.state()["seats"]] == ["in", "folded", "in", "all_in"]

    expect(dealer.get_by_role("button", name="Buy: Ana")).to_be_disabled()
    seat(dealer, "Eli", at=5)
    for cards in (["2c", "7d", "9h"], ["Js"], ["3s"]):
        table.do("board", cards=cards)
        table.move("check")
        table.move("check")
    play(dealer, "Mucks")
    expect(dealer.locator(".controls")).to_contain_text("Dani (seat 4)")
    expect(dealer.get_by_role("button", name="Mucks")).to_have_count(0)
    check_looks(dealer, [390])
    play(dealer, "Cards not seen")
    enter(dealer, "As Ah", "Shows")
    dealer.get_by_label("Dani (seat 4)").check()
    play(dealer, "Pay the pot")
    expect(dealer.locator(".controls")).to_contain_text("Eli must buy chips or leave.")
    play(dealer, "Leave: Eli")

    press(dealer, "Flag a dispute")
    dealer.get_by_label("What is disputed").fill("A misdeal")
    dealer.get_by_label("Your name").fill("Floor")
    press(dealer, "Open the dispute")
    expect(dealer.locator(".toast")).to_contain_text("is open")
    ruling = {"outcome": "void", "why": "So it was"}
    voided = room.manager.post(f"{table.path}/disputes/1/resolution", ruling)
    assert voided["opened"]["by"].startswith("Floor (dealer")
    expect(dealer.locator(".payout")).to_contain_text("is settled in chips")

    asked = []
    dealer.on("dialog", lambda dialog: asked.append(dialog.message))
    play(dealer, "Leave: Ana")
    assert asked == ["Ana leaves the table? Too few would remain, and the session would end."]


def test_a_trainee_plays_simulated_players_from_a_seats_link(room, visit):
    table = room.manager.open(players=0, kind="dealt", terms={"seats": 10})
    dealer = visit(room.link("/console", "dealer", f"session={table.id}"))
    seat(dealer, "Ana")
    ana = visit(dealer.get_by_label("Link", exact=True).input_value(), width=390)
    press(dealer, "Close")
    for _ in range(9):
        play(dealer, "Add a simulated player")
    # The others may all fold to her big blind, and then she is asked in the next hand.
    while not table.state()["ask"]["to_act"]:
        play(dealer, "Next hand" if table.state()["hand"] else "Start the first hand")
    expect(ana.locator(".whose")).to_have_text("It is your turn")
    expect(ana.locator(".nearest .name")).to_have_text("Ana")
    expect(ana.locator(".nearest [data-card]")).to_have_count(2)
    expect(ana.locator(".hole [data-card]")).to_have_count(2)
    expect(dealer.locator(".whose")).to_contain_text("To act: Ana")
    expect(dealer.locator(".hole [data-card], .moves")).to_have_count(0)
    check_looks(ana, [390])
    play(ana, "Fold")
    expect(dealer.locator(".written")).to_contain_text(re.compile(r"Ana \(seat \d+\) folds"))
    expect(ana.locator(".payout")).to_contain_text("wins")
    play(ana, "Leave: Ana")
    expect(ana.locator(".seated")).to_have_text("Your seatYou have left the table.")


def test_the_console_reconnects_and_a_move_whose_answer_was_lost_counts_once(room, visit):
    table = room.manager.open(kind="recorded")
    table.do("start_hand", button=4)
    table.do("deal")
    dealer = visit(room.link("/console", "dealer", f"session={table.id}"))
    dealer.route("**/commands*", lambda route: (route.fetch(), route.abort()), times=1)
    play(dealer, "Call 2")

    port = int(room.server.url.rpartition(":")[2])
    room.server.kill()
    expect(dealer.locator("main")).to_contain_text("The connection is lost")
    room.server = Server(room.db, port)
    room.manager.http = room.server.http
    table.move("fold")
    expect(dealer.locator(".whose")).to_contain_text("To act: Ana")
    expect(dealer.locator("main")).not_to_contain_text("The connection is lost")
    assert [entry["event"]["type"] for entry in table.events()[-3:]] == ["hole_card_dealt", "called", "folded"]
    visit.excuse("net::ERR")


def test_the_desk_rules_on_notes_under_both_rulebooks(room, visit):
    page = visit(room.link("/desk", "auditor"))
    notes = (CASES / "notes" / "short.txt").read_text("utf-8")
    page.get_by_label("Notes").fill(notes.replace("B bets 10", f"B {HOSTILE} 10"))
    press(page, "Audit")
    expect(page.locator(".results .notice").first).to_contain_text(f"Line 7B {HOSTILE} 10")
    expect(page.locator(".gutter .marked")).to_have_text("▸7")

    page.get_by_label("Notes").fill(notes)
    page.keyboard.press("Control+Enter")
    expect(page.locator("[data-rulebook=caba]")).to_contain_text("No rule is broken")
    expect(page.locator("[data-rulebook=pba]")).to_contain_text(re.compile("Violation · Line 12.*raise.not-reopened"))
    press(page, "See that moment")
    expect(page.locator(".other")).to_contain_text("CABA would allow instead")
    check_looks(page)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".call")).to_have_text("C raises to 60.")

    press(page, "Report to print")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("raise.not-reopened")
    page.evaluate("document.querySelector('iframe').contentWindow.print = () => (document.title = 'printed'), 0")
    press(page, "Print")
    expect(page).to_have_title("printed")
    press(page, "Close")

    page.evaluate(DROP, (CASES / "faults.phhs").read_text("utf-8"))
    expect(page.locator("[data-rulebook=standard]")).to_be_visible()
    page.locator(".finder select").last.select_option(index=2)
    expect(page.locator("[data-rulebook=standard]")).to_be_visible()
    expect(page.locator(".finder select").last).to_have_value("2")


def test_the_desks_example_is_understood_in_spanish(room, visit):
    page = visit(room.link("/desk"), locale="es-AR")
    press(page, "Ejemplo")
    expect(page.locator("[data-rulebook=pba]")).to_contain_text("Infracción · Línea 12")


def test_practice_needs_no_sign_in_and_the_rest_asks_for_a_link(room, visit):
    page = visit(f"{room.server.url}/desk")
    expect(page.get_by_role("heading", name="You need a link")).to_be_visible()
    page.get_by_role("link", name="Practice needs no sign-in.").click()
    expect(page.locator(".box.open")).to_have_count(31)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.keyboard.press("1")
    expect(page.locator(".box.open")).to_have_count(30)
    assert requests == []

    page.get_by_role("link", name="Audit desk").click()
    page.get_by_label("Sign-in link").fill(room.link())
    press(page, "Sign in")
    expect(page.get_by_label("Notes")).to_be_visible()
    assert "token" not in page.url


def test_only_the_pages_own_files_are_served(room):
    assert room.server.http.get("/static/dom.js").headers["content-type"].startswith("text/javascript")
    for name in ("site.py", "..%2Fsite.py", "..%5Csite.py", "nothing.js"):
        assert room.server.http.get(f"/static/{name}").status_code == 404


def test_a_broken_chain_shows_in_the_list_and_stops_the_replay(room, visit):
    session = "f" * 16
    with Store(room.db) as store:
        store.add([with_fresh_hashes(session, Felt("pba").deal().table.log)])
    meddle(room.db, "UPDATE commits SET salt = :salt WHERE stream = :session", salt="1" * 32, session=session)
    page = visit(room.link(fragment="id=ffff"))
    expect(page.locator("tbody tr")).to_have_count(1)
    expect(page.locator("tbody")).to_contain_text("Broken")
    page.get_by_role("link", name=session).click()
    expect(page.get_by_role("alert")).to_contain_text(session)
    visit.excuse("Failed to load resource")


def test_a_study_does_not_bury_the_rooms_sessions_and_the_form_keeps_its_blinds(room, visit, cli):
    page = visit(room.link("/console"), locale="es-AR")
    page.get_by_label("Nombre de la mesa").fill("Mesa del fondo")
    page.get_by_label("Ciega chica").fill("500")
    page.get_by_label("Ciega grande").fill("1.000")
    press(page, "Abrir la mesa")
    expect(page.locator(".terms")).to_contain_text("500/1.000")
    cli("simulate", "--rulebook", "pba", "--sessions", "26", "--keep", "summary", "--db", room.db)
    page.get_by_role("link", name="Sesiones").click()
    expect(page.get_by_role("row").filter(has_text="Mesa del fondo")).to_be_visible()
    page.get_by_role("combobox", name="Juego").select_option("")
    expect(page.get_by_role("row").filter(has_text="Simulada")).to_have_count(25)
    page.get_by_role("link", name="Abrir una mesa").click()
    expect(page.get_by_label("Ciega grande")).to_have_value("1.000")
