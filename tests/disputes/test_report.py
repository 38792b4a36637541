import re
import time
from hashlib import sha256
from html import unescape
from pathlib import Path
from types import SimpleNamespace

import pytest

import tallador
from support import CASES, ROOT, real_data
from tallador.events.dispute import DisputeOpened
from tallador.reports import audit as report
from tallador.reports.audit import report_html
from tallador.reports.payments import paid_from_each_pot
from tallador.views.wording.dispute_words import history_of


def words_of(html):
    """A table's cells are parted by bars."""
    body = re.sub(r"</t[dh]>", " |", html.partition("<body>")[2])
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", body)).split())


def printed(cli, words, *more):
    cli(f"audit --html report.html {words}", *more)
    return words_of(Path("report.html").read_text("utf-8"))


def test_it_gives_the_ruling_the_moment_the_streets_and_the_pots(cli, wrong_hand):
    text = printed(cli, "--rulebook pba", wrong_hand)
    assert sha256(wrong_hand.read_bytes()).hexdigest() in text
    assert re.search(r"PBA: violation .*raise.not-reopened: text of PBA.* CABA, for comparison: violation", text)
    assert "pot.side: house convention" in text
    assert "1 | Ana | 0 | 70 | +70 |" in text
    assert "The pot holds 78. The board is 10♠ 7♣ 4♥. The bet to match is 25, and a full raise adds 10." in text
    assert "2 | Beto | Q♦ Q♥ | to act | 178 | 20 | 22 |" in text
    assert re.search(
        r"calls 15\. ▼ Violation under PBA \([^)]*\): Seat 2 may not raise\. Beto \(seat 2\) raises to 60", text
    )
    assert "wins 83 from the main pot. Dani (seat 4) wins 70 from side pot 1. Hand 1 is over." in text
    assert "Main | Ana 27 + Beto 27 + Caro 2 + Dani 27 | 83 | 0 | Ana, Beto, Dani | Dani 83 |" in text
    assert "Side 1 | Ana 35 + Beto 35 | 70 | 0 | Ana, Beto | Dani 70 ▲ Wrongly paid. Due: Ana 70 |" in text


@pytest.mark.parametrize(
    ("paid", "pots"),
    [
        ({1: 83, 4: 70}, [{1: 83}, {4: 70}]),
        ({2: 153}, [{2: 83}, {2: 70}]),
        ({4: 93, 1: 60}, [{4: 83}, {1: 60, 4: 10}]),
        ({4: 90, 1: 70}, [{4: 90}, {1: 70}]),
    ],
)
def test_a_payment_is_kept_in_the_pot_that_it_came_from(paid, pots):
    assert paid_from_each_pot([{4: 83}, {1: 70}], paid) == pots


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows takes its zone from the system alone")
def test_times_are_local_and_a_signature_is_in_the_reports_language(monkeypatch):
    opened = DisputeOpened("2026-03-01T01:30:00Z", "Rita (manager 0123456789abcdef)", "Reclamo", 1, 1, "")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "ART3")
        time.tzset()
        (said,) = history_of(SimpleNamespace(opened=opened, resolution=None, status="open", hand=1), "es")
    time.tzset()
    assert said == "Abierta por Rita (encargado) el 28/02/2026 22:30:00 (UTC-03:00): Reclamo"


def test_the_exit_code_and_the_json_are_those_of_the_audit(cli, wrong_hand):
    assert cli("audit --json --html report.html", wrong_hand) == cli("audit --json", wrong_hand)
    piped = cli("audit --html -", wrong_hand)
    assert (piped.code, piped.out[:15], piped.out[-8:]) == (1, "<!doctype html>", "</html>\n")


def test_two_rulings_on_one_hand_stand_side_by_side(wrong_hand):
    both = [audit for book in ("caba", "pba") for audit in tallador.audit_file(wrong_hand, rulebook=book)]
    html = report_html(both, "es")
    assert (html.count('class="hand"'), html.count('class="ruling violation"')) == (1, 2)
    assert re.search(
        r"CABA: infracción .* PBA: infracción .* A quién se le debe cuánto, según CABA / PBA", words_of(html)
    )
    assert '<html lang="es">' in html


def test_notes_that_name_no_rulebook_get_both_rulings(cli):
    text = printed(cli, "--lang es", CASES / "notes" / "corto.txt")
    assert re.search(r"CABA: incompleta.* No se infringe ninguna regla\. PBA: infracción .*línea 12", text)
    assert "El registro termina antes del pago" in text


def test_upholding_a_voided_hand_says_that_it_is_still_void(cli, wrong_session, dispute):
    voided, second = dispute(1, "void"), dispute(1)
    still_void = f"The hand is still void, by dispute {voided['id']}."
    assert "Upholding it leaves it void." in printed(cli, "last")
    assert still_void in cli("dispute resolve --by Omar --why Decided", second["id"], "uphold").out
    assert still_void in printed(cli, "last")
    dispute(1, "correct")
    assert "still void" not in printed(cli, "last")


def test_a_stored_session_shows_its_head_its_disputes_and_its_ledger(cli, dispute):
    cli("simulate --rulebook caba --seed 1 --style coin")
    row, voided = cli("sessions --json").only, dispute(20, "void")
    text = printed(cli, "last")
    assert f"Chain head {row['head']}" in text
    assert f"Dispute {voided['id']}, hand 20: hand voided Opened by Rita" in text
    assert f"Hash of the hand {voided['anchor']}" in text
    assert f"CABA | clean | {row['hands']} |" in text
    assert "The corrected ledger" in text
    assert "Hand 20," in text
    assert "Hand 19," not in text
    assert "Hand 19," in printed(cli, "last --hand 19")


def test_a_long_report_says_what_it_leaves_out(cli, monkeypatch):
    monkeypatch.setattr(report, "MOST_HANDS", 3)
    text = printed(cli, "--rulebook pba", CASES / "faults.phhs")
    assert text.count("The ruling") == 3
    assert "5 more hands have findings" in text


def test_an_unreadable_file_is_in_the_report_and_hides_no_other(cli, wrong_hand):
    text = printed(cli, "absent.phh", wrong_hand)
    assert "absent.phh: There is no such file. [unreadable]" in text
    assert "pot.side" in text


def test_users_text_stays_text_and_the_page_loads_nothing(cli, wrong_hand):
    wrong_hand.write_text(wrong_hand.read_text().replace("Ana", "<img src=x>").replace("Beto", "Kc"))
    cli("import --rulebook caba", wrong_hand)
    cli("dispute open last --hand 1 --by <b> --why", "</style><script>alert(1)</script>")
    text = printed(cli, "last")
    assert "</style><script>alert(1)</script>" in text
    assert "Kc (seat 2) raises" in text
    html = Path("report.html").read_text("utf-8")
    assert not re.search(r"<(img|script|b|link)\b|url\(|https?:", html)


def test_a_report_never_replaces_the_evidence(cli, wrong_hand):
    before = wrong_hand.read_bytes()
    assert cli("audit --html", wrong_hand, CASES / "faults.phhs").code == 2
    assert wrong_hand.read_bytes() == before


@pytest.mark.parametrize("folder", ["phh/televised", "pokerstars", "ggpoker", "ohh"])
def test_the_pot_arithmetic_of_real_hands_adds_up(folder):
    sums = []
    for audit in tallador.audit_file(real_data(folder)):
        for parts, total in re.findall(r"(?:Main|Side \d) \| (.*?) \| ([\d.,]+) \|", words_of(report_html([audit]))):
            added = sum(float(part.split()[-1]) for part in parts.replace(",", "").split(" + "))
            sums.append((added, float(total.replace(",", ""))))
    assert sums
    assert all(added == pytest.approx(total) for added, total in sums)


def test_it_groups_thousands_and_counts_in_plain_words(cli):
    text = printed(cli, "--lang es", ROOT / "examples" / "all-in-corto.txt")
    assert "ciegas de 500/1.000" in text
    assert "Ana 100.000, Bruno 100.000" in text
    assert "(s)" not in text
