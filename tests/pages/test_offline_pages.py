from pathlib import Path

from playwright.sync_api import expect

from support.browser import HOSTILE, carried, check_looks, press
from tallador.events.hand import Raised


def written(cli, words):
    assert cli(f"{words} --html page.html").code == 0
    return Path("page.html").resolve()


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def test_a_session_is_replayed_by_keyboard(cli, night, visit):
    page = visit(written(cli, "replay last").as_uri())
    viewer, call, turn = (page.locator(part) for part in (".viewer", ".call", ".turn"))
    expect(turn).to_contain_text("To act: C")
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    keys(page, "ArrowRight")
    expect(call).to_have_text("C (seat 3) raises to 10.")
    expect(turn).to_contain_text("Raise to between 12 and 30")
    expect(turn.locator(".other")).to_contain_text("PBA would allow instead:Call 10Raise to between 18 and 30")
    expect(page.locator(".reopen")).to_contain_text("Seat 3: closed")
    expect(page.locator(".written [aria-current]")).to_have_text("C (seat 3) raises to 10.")
    expect(page.locator("[data-seat='7'] .name")).to_have_text(HOSTILE)
    check_looks(page)

    keys(page, "PageDown")
    expect(page.locator(".clock")).to_contain_text("0:01:001:59:00 left")
    keys(page, "]", "Shift+ArrowRight")
    expect(call).to_contain_text("Flop")
    keys(page, "m", "m", "j", "j")
    expect(page.locator(".pots li")).to_have_text(
        ["Main pot: 91 for seats 4, 5 and 6", "Side pot 1: 60 for seats 5 and 6"]
    )
    expect(page.locator(".chance")).to_have_count(3)
    check_looks(page)

    keys(page, "End")
    expect(viewer).to_have_attribute("data-version", str(len(night)))
    keys(page, "Home", "ArrowLeft")
    expect(viewer).to_have_attribute("data-version", "1")
    keys(page, "Space")
    expect(viewer).to_have_attribute("data-version", "3")
    keys(page, "Space", "?")
    expect(page.get_by_role("button", name="Play or pause")).to_have_attribute("aria-pressed", "false")
    expect(page.get_by_role("dialog")).to_contain_text("Next street")
    assert requests == []


def test_a_position_has_a_link_and_can_be_seen_from_a_seat(cli, night, visit):
    raised = next(version for version, event in enumerate(night, 1) if isinstance(event, Raised))
    page = visit(written(cli, f"replay last --at {raised}").as_uri())
    expect(page.locator(".call")).to_have_text("C (seat 3) raises to 10.")
    expect(page.locator(".table [data-card]")).to_have_count(20)
    keys(page, "f", "f", "f")
    page.wait_for_url(f"**#at={raised}&seat=3")

    other = visit(page.url)
    expect(other.locator(".call")).to_have_text("C (seat 3) raises to 10.")
    assert other.locator("[data-card]").evaluate_all("all => all.map(each => each.dataset.card)") == ["Qh", "Qd"] * 2
    other.locator("rect[data-hand='2']").click()
    expect(other.locator(".written")).to_contain_text("The small blind is dead.")
    expect(other.locator(".moments")).to_contain_text("Hand 2 · Dead button or blind")
    press(other, "Español")
    expect(other.locator(".written")).to_contain_text("La ciega chica queda muerta.")


def test_the_position_is_kept_when_the_language_is_switched_at_once(cli, night, visit):
    page = visit(written(cli, "replay last").as_uri())
    expect(page.locator(".turn")).to_contain_text("To act: C")
    # In one task, so that no timer can run between the steps and the switch.
    page.evaluate("""() => {
      const step = () => document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight", bubbles: true}));
      step();
      step();
      document.querySelector(".bar button[lang]").click();
    }""")
    expect(page.locator(".call")).to_have_text("D (asiento 4) se retira.")


def choose(page, drill, right):
    number = next(n for n, choice in enumerate(drill["choices"], 1) if (choice["mistake"] is None) == right)
    expect(page.locator(".question")).to_have_text(drill["question"])
    keys(page, str(number))
    return drill["choices"][number - 1]


def test_a_lesson_is_finished_with_a_mistake_that_is_then_corrected(cli, visit):
    path = written(cli, "practice --seed 9")
    lessons = carried(path)["lessons"]
    lesson = lessons["pba"][0]
    first, *rest = (level["drills"] for level in lesson["levels"])
    page = visit(path.as_uri())
    expect(page.locator(".box.open")).to_have_count(31)
    expect(page.locator(".small-print")).to_contain_text("over 18")

    chosen = choose(page, first[0], right=False)
    expect(page.locator(".verdict")).to_contain_text(chosen["mistake"] + chosen["why"])
    check_looks(page)
    keys(page, "Enter")
    for drill in first[1:]:
        choose(page, drill, right=True)
        keys(page, "Enter")
    expect(page.locator(".asking h2")).to_have_text("Level 2 · After the flop")

    page.reload()
    press(page, "Go over mistakes (1)")
    choose(page, first[0], right=True)
    expect(page.locator(".box.corrected")).to_have_count(1)
    expect(page.locator(".count")).to_have_text("5 right at the first try · 6 of 31 answered")
    keys(page, "Enter")
    for drill in (drill for drills in rest for drill in drills):
        choose(page, drill, right=True)
        keys(page, "Enter")

    expect(page.locator(".test")).to_have_count(3)
    question = page.locator(".test").first
    question.get_by_role(
        "radio", name=next(c["text"] for c in lesson["self_test"][0]["choices"] if not c["mistake"])
    ).check()
    question.get_by_role("button", name="Check").click()
    expect(question.locator(".verdict")).to_contain_text("Right.")
    expect(page.locator(".count")).to_have_text("30 right at the first try · 31 of 31 answered")
    check_looks(page, [390])

    page.get_by_label("Rulebook").select_option("caba")
    expect(page.locator(".box.open")).to_have_count(31)
    press(page, "New drills")
    expect(page.locator(".written li")).to_have_text(
        [line["text"] for line in lessons["caba"][1]["levels"][0]["drills"][0]["story"]]
    )
    page.get_by_label("Rulebook").select_option("pba")
    expect(page.locator(".box.open")).to_have_count(0)
