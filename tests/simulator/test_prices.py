"""Players who mind what a table costs: their budgets, and their sensitivity to price."""

from pathlib import Path

import pytest

from support.sessions import played
from tallador.audit.hands.log_audit import audit_log
from tallador.simulator.session.budget import budget_of
from tallador.simulator.session.prices import expected_price, keenness
from tallador.simulator.study.plan import plan_batch
from tallador.simulator.study.wording.price_sheets import price_lines

PESOS = {"small_blind": 500, "big_blind": 1000, "chip": 500}


def nights(rulebook, count=6, terms=None, **settings):
    return [played(rulebook, 1, index, PESOS | (terms or {}), **settings) for index in range(1, count + 1)]


def test_with_no_fees_a_budget_changes_no_hand():
    for free, careful in zip(nights("caba", 3), nights("caba", 3, charges_from_budget=True), strict=True):
        assert free.table.log[1:] == careful.table.log[1:]


@pytest.mark.parametrize("terms", [{"seat_fee": 30_000}, {"time_charge": 6000, "seat_fee": 5000, "minutes": 330}])
def test_nobody_spends_more_than_their_budget(terms):
    def overspent(night):
        ledger = night.table.ledger
        return [each.name for each in night.guests if ledger.spent_by(each.name) > budget_of(night.table.terms, each)]

    careful = nights("standard", 3, terms, charges_from_budget=True)
    assert [overspent(night) for night in careful] == [[]] * 3
    assert all(night.table.clock.hand for night in careful)
    assert {audit.verdict for audit in audit_log("-", careful[0].table.log)} == {"clean"}
    assert overspent(played("standard", 1, 1, PESOS | terms))


@pytest.mark.parametrize("setting", [{"charges_from_budget": True}, {"price_sensitivity": 0.5}])
def test_a_seat_fee_of_a_million_earns_nothing(setting):
    for night in nights("pba", terms={"seat_fee": 1_000_000}, **setting):
        assert (night.table.ledger.fees, night.table.clock.hand, night.table.clock.end_reason) == (0, 0, "closed")
        assert not any(audit.findings for audit in audit_log("-", night.table.log))


@pytest.mark.parametrize(("fee", "expected"), [(0, 1.5), (10_000, 1.0), (11_000, 0.95), (30_000, 0.0), (10**6, 0.0)])
def test_the_sensitivity_is_the_share_of_players_lost_for_each_share_dearer(fee, expected):
    plan = plan_batch("pba", 1, 1, PESOS | {"seat_fee": fee}, {"price_sensitivity": 0.5})
    assert keenness(plan.terms, plan.settings) == pytest.approx(expected)


def test_the_price_moves_both_arrivals_and_departures():
    def seated_and_gone(fee, **settings):
        some = nights("standard", 8, {"seat_fee": fee, "minutes": 60}, price_sensitivity=1.0, **settings)
        seated = sum(len(night.guests) for night in some)
        return seated, 1 - sum(len(night.table.seats.occupied) for night in some) / seated

    (many, few_gone), (few, many_gone) = (seated_and_gone(fee, departures_per_hour=0.4) for fee in (1000, 7000))
    assert few < 0.8 * many
    assert many_gone > 2 * few_gone


@pytest.mark.parametrize("terms", [{}, {"rake_cap": 2000}, {"rake_step": 20_000}])
def test_the_price_that_players_expect_is_near_what_the_rake_costs_them(terms):
    some = nights("caba", 8, terms, steady=True)
    paid = sum(night.table.ledger.rake for night in some) / 1000
    hours = sum(9 * night.table.clock.now for night in some) / 3_600_000
    assert expected_price(some[0].table.terms, some[0].recipe.settings) == pytest.approx(paid / hours, rel=0.3)


TWO_FEES = "compare --terms pba,seat_fee=8.000 --terms pba,seat_fee=40k --blinds 500/1.000 --sessions 4 --workers 1"
CHEAP, DEAR = "PBA seat_fee=8000", "PBA seat_fee=40000"


def test_with_the_sensitivity_off_the_dearest_wins_and_the_comparison_says_why(cli):
    results = cli(f"{TWO_FEES} --json").only
    assert results["show"][:3] == ["house_take", "cost_per_hour", "hours_played"]
    assert results["sets"][1]["fees"] == 5 * results["sets"][0]["fees"]
    assert "sensitivity to price is off" in cli(TWO_FEES).out
    assert "sensibilidad al precio está apagada" in cli(f"{TWO_FEES} --lang es").out
    assert "sensitivity" not in cli("compare --terms pba --terms pba,players=6 --sessions 2 --workers 1").out


def test_a_comparison_says_how_far_its_answer_depends_on_the_sensitivity(cli):
    results = cli(f"{TWO_FEES} --price-sensitivity 0,5 --json").only
    assert [each["name"] for each in results["sets"]] == [CHEAP, DEAR]
    ((at,),) = [each.values() for each in results["price_dependence"]]
    assert [(each["price_sensitivity"], each["takes_most"]) for each in at] == [
        (0, [DEAR]),
        (0.5, [CHEAP]),
        (1, [CHEAP]),
    ]
    told = cli(f"{TWO_FEES} --price-sensitivity 0,5").out
    assert "on the sensitivity to price: at 0, “PBA, seat fee: 40,000”; at 0.5, “PBA, seat fee: 8,000”" in told
    assert "assumed, not measured" in told

    sweep = "[sweep]\nprice_sensitivity = [0.5, 1]\n"
    Path("sweep.toml").write_text(sweep, "utf-8")
    swept = cli(f"{TWO_FEES} --json sweep.toml").only
    assert swept["price_dependence"] == [{"at": at[1:]}]
    assert f"“{CHEAP}” takes the most at every" in cli(f"{TWO_FEES} sweep.toml").out


def test_sets_that_chance_could_put_either_way_are_both_named():
    at = [{"price_sensitivity": 0, "takes_most": ["A"]}, {"price_sensitivity": 1, "takes_most": ["B", "A"]}]
    sets = [{"terms": {"seat_fee": fee}, "settings": {"steady": False, "price_sensitivity": 1}} for fee in (1, 2)]
    verdict, _ = price_lines({"sets": sets, "price_dependence": [{"at": at}]}, "en")
    assert verdict.startswith("These sessions do not show")
    assert verdict.endswith("at 0, “A”; at 1, “B” or “A”.")
    at[0]["takes_most"] = ["A", "B"]
    verdict, _ = price_lines({"sets": sets, "price_dependence": [{"at": at}]}, "en")
    assert "whether “A” or “B” takes the most" in verdict


def test_the_cost_of_an_hour_is_the_charge_for_it(cli):
    Path("s.toml").write_text('rulebook = "standard"\n[terms]\ntime_charge = 30\nseat_fee = 40', "utf-8")
    (only,) = cli("simulate s.toml --steady --players 4 --json").only["sets"]
    figures = {each["measure"]: float(each["value"] or 0) for each in only["figures"]}
    assert (figures["time_charges"], figures["seat_fees"]) == (4 * 4 * 30, 4 * 40)
    assert figures["hours_played"] == pytest.approx(8, rel=0.04)
    assert figures["cost_per_hour"] == pytest.approx(2 * 30 + 40 / 2, rel=0.04)
