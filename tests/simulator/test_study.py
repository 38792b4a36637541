import pytest

from support import ROOT
from tallador.simulator.session.settings import Settings
from tallador.simulator.study.definition import study_from
from tallador.simulator.study.measures import MEASURES
from tallador.simulator.study.plan import plan_batch
from tallador.simulator.study.toml_file import read_study
from tallador.text.errors import BadInput

STUDY = """title = "Año"
sessions = 4
[sweep]
players = [6, 9]
[[compare]]
rulebook = "caba"
[[compare]]
name = "Fee"
rulebook = "pba"
seat_fee = [10, 20]
"""


def written(folder, text, encoding="utf-8"):
    (folder / "study.toml").write_bytes(text.encode(encoding))
    return "study.toml"


def test_sets_are_compared_at_each_point_of_a_sweep(tmp_path):
    variants = read_study(written(tmp_path, STUDY)).variants
    assert [(each.name, each.against, each.plan.terms.seat_fee, each.plan.settings.players) for each in variants] == [
        ("CABA players=6", None, 0, 6),
        ("Fee seat_fee=10 players=6", 0, 10, 6),
        ("Fee seat_fee=20 players=6", 0, 20, 6),
        ("CABA players=9", None, 0, 9),
        ("Fee seat_fee=10 players=9", 3, 10, 9),
        ("Fee seat_fee=20 players=9", 3, 20, 9),
    ]


def test_a_sweep_alone_is_compared_with_its_first_point():
    variants = study_from({"sweep": {"rulebook": ["caba", "pba"], "steady": [False, True]}}).variants
    assert [(each.name, each.against) for each in variants] == [
        ("CABA steady=false", None),
        ("CABA steady=true", 0),
        ("PBA steady=false", 0),
        ("PBA steady=true", 0),
    ]


def test_options_win_over_the_file_and_a_fee_goes_only_where_one_is_allowed(tmp_path):
    study = read_study(written(tmp_path, STUDY), {"sessions": 7}, {"players": 5, "seat_fee": 30})
    assert [(each.plan.sessions, each.plan.settings.players, each.plan.terms.seat_fee) for each in study.variants] == [
        (7, 5, 0),
        (7, 5, 30),
    ]
    assert [each.name for each in study.variants] == ["CABA", "Fee seat_fee=30"]
    only = read_study("study.toml", overrides={"rulebook": "caba"})
    assert [each.name for each in only.variants] == ["CABA players=6", "CABA players=9"]


def test_options_say_how_they_were_read_where_the_study_counts_in_cents_or_fixes_the_stack(tmp_path, cli):
    study = written(tmp_path, 'rulebook = "caba"\n[terms]\nscale = 2\n[settings]\nstack = 20000\nmove_seconds = 300')
    warned = cli(f"simulate {study} --blinds 500/1.000 --lang es").err
    assert "1.000 es 10,00, y las ciegas son 5,00/10,00" in warned
    assert "en 200,00, o sea 20 ciegas grandes" in warned
    assert "4,000 is 40.00" in cli(f"compare {study} --terms caba --terms caba,rake_cap=4.000 --workers 1").err
    assert "scale" not in cli(f"simulate {study} --players 6").err


def test_a_study_and_the_same_arguments_make_the_same_sessions():
    study = study_from({"rulebook": "PBA", "mix": {"coin": 1}, "settings": {"move_seconds": 7}})
    plan = plan_batch("pba", 1, 0, {}, {"mix": {"coin": 1.0}})
    assert study.variants[0].plan.recipe(1).session_id == plan.recipe(1).session_id


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_study_reads_the_same_however_it_was_saved(tmp_path, encoding, ending):
    expected = read_study(written(tmp_path, STUDY))
    assert read_study(written(tmp_path, STUDY.replace("\n", ending), encoding)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sesions = 3", "line 2: There is no setting called sesions. Did you mean sessions?"),
        ("sessions = 0", "line 2: sessions must be at least 1, not 0."),
        ("players = 6", "line 2: players belongs under [settings]."),
        ('[terms]\nrulebook = "caba"', "line 3: terms.rulebook repeats rulebook."),
        ("[terms]\nseed = 6", "line 3: terms.seed belongs at the top"),
        ("[terms]\nbig_blnd = 4", "line 3: There is no setting called terms.big_blnd. Did you mean big_blind?"),
        ('[terms]\n\nseat_fee = "10"', "line 4: terms.seat_fee must be a whole number, not '10'."),
        ("[terms]\nrake_basis_points = 500", "line 3: terms.rake_basis_points: "),
        ("[settings]\nquiet_nights = nan", "line 3: settings.quiet_nights must be "),
        ("[settings]\nquiet_nights = 0,5", "line 3: This is not valid TOML"),
        ("[mix]\ntight = 1\nlose = 1", "line 4: mix.lose: There is no style called 'lose'."),
        ("[styles.rock]\nfolds = 80", "line 3: There is no setting called styles.rock.folds. A style has like,"),
        ("[mix]\ntight = -1", "line 3: mix.tight must be at least 0"),
        ("[mix]\ntight = 0", "line 2: mix: The mix needs a style"),
        ("[mix]\nbots:fish = 1", "Put a player's name in quotes"),
        ("[sweep]\nplayers = 6", "line 3: sweep.players must be a list, not 6."),
        ("[sweep]\nplayers = [6, 3]", "line 3: sweep.players (PBA players=3): "),
        ("[sweep]\nplayers = [6, 6]", "Two sets are both called 'PBA players=6'"),
        ("[sweep]\nscale = [0, 2]", "line 3: sweep.scale must be the same in every set."),
        (f"[sweep]\nstack = {list(range(1, 10))}\nseat_fee = {list(range(9))}", "makes 81 sets of terms"),
        ("[[compare]]\n[[compare]]\nseat_fee = -1", "line 4: compare.2.seat_fee must be at least 0, not -1."),
        ('[[compare]]\nrulebook = "vegas"', "line 3: compare.1.rulebook must be caba, pba or standard, not 'vegas'."),
        ("[sweep]\nstack = [9]\n[[compare]]\nstack = 8", "line 5: compare.1.stack is also under [sweep]."),
        ('show = ["take"]', "line 2: show must be house_take, "),
        ("title = " + "[" * 5000, "not valid TOML"),
        ("#" * 100_001, "at most 100,000 bytes"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_study_is_refused_with_its_line_and_key(tmp_path, cli, text, message):
    run = cli("simulate", written(tmp_path, f'rulebook = "pba"\n{text}\n'))
    assert (run.code, run.out) == (2, "")
    assert run.err.startswith("study.toml") and message in run.err
    assert not (tmp_path / "tallador.db").exists()


def test_the_manual_has_a_study_that_reads_and_names_every_measure_and_setting(tmp_path):
    manual = "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("simulate.md", "results.md"))
    assert len(read_study(written(tmp_path, manual.split("```toml")[1].split("```")[0])).variants) == 6
    assert [name for name in (*MEASURES, *Settings.__struct_fields__) if f"`{name}`" not in manual] == []


def test_a_limit_on_size_counts_every_set_and_weighs_long_sessions():
    values = {"rulebook": "caba", "sessions": 10, "sweep": {"minutes": [120, 1200]}}
    assert study_from(values, most_sessions=110).total == 20
    with pytest.raises(BadInput, match="comes to 110 sessions"):
        study_from(values, most_sessions=109)


@pytest.mark.parametrize("path", sorted((ROOT / "examples" / "studies").glob("*.toml")), ids=lambda path: path.stem)
def test_each_example_runs_by_the_command_in_its_heading(cli, path):
    _, _, command, name, *flags = path.read_text("utf-8").splitlines()[1].split()
    run = cli(f"{command} --sessions 2 --json", ROOT / name, *flags)
    assert (run.code, ROOT / name) == (0, path)
    sensitivities = 3 if "price_dependence" in run.only else 1
    assert run.only["sessions"] == 2 * len(run.only["sets"]) * sensitivities
