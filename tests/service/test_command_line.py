import os
import subprocess
import sys

import pytest

from support import ROOT
from tallador.cli.language import language_for
from tallador.cli.main import tallador as group


def run(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, env={**os.environ, **environment}, timeout=120)


@pytest.mark.parametrize("name", ["", *group.commands])
def test_every_help_page_exists_in_both_languages(cli, name):
    english, spanish = cli(f"{name} --help"), cli(f"{name} --lang es --help")
    assert (english.code, english.out[:6], spanish.code, spanish.out[:4]) == (0, "Usage:", 0, "Uso:")
    assert "Options" not in spanish.out
    assert "--lang" in english.out


@pytest.mark.parametrize(
    ("words", "english", "spanish"),
    [
        ("deal", "There is no command deal.", "No existe el comando deal."),
        ("simulate --rulebook lima", "--rulebook must be caba, pba or standard", "debe ser caba, pba o standard"),
        ("simulate --rulebook pba --sessions x", "--sessions must be a whole number", "un número entero"),
        ("sessions --fast", "There is no option --fast.", "No existe la opción --fast."),
        ("replay", "SESSION is missing.", "Falta SESSION."),
        ("replay last again", "too many arguments: again", "Sobran argumentos: again"),
        ("replay last", "There is no database at tallador.db.", "No hay ninguna base de datos"),
        ("simulate --rulebook caba --players 3", "table.size", "al menos 4 jugadores"),
        ("simulate --rulebook pba --players 11", "table.size", "como máximo 10"),
        ("simulate --rulebook caba --rake 6", "at most 5% of a pot, not 6%", "fee.rake"),
        ("simulate --rulebook caba --minutes 50", "session.duration", "nunca menor a 60"),
        ("simulate --rulebook pba --blinds 2/5", "blind.amounts", "no es la mitad de 5"),
    ],
)
def test_bad_usage_exits_2_with_its_cause_and_stores_nothing(cli, tmp_path, words, english, spanish):
    for lang, expected in (("en", english), ("es", spanish)):
        outcome = cli(f"--lang {lang} {words}")
        assert (outcome.code, outcome.out) == (2, "")
        assert expected in outcome.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("locale", "lang"), [("es_AR.UTF-8", "es"), ("Spanish_Argentina", "es"), ("C", "en"), ("Estonian_Estonia", "en")]
)
def test_the_language_comes_from_the_locale_unless_it_is_given(monkeypatch, locale, lang):
    for variable in ("TALLADOR_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", locale)
    assert (language_for([]), language_for(["audit", "--lang=en"]), language_for(["--lang", "es"])) == (
        lang,
        "en",
        "es",
    )


def test_help_loads_no_heavy_library():
    script = "import sys; from tallador.cli.main import main; main(['--help']); print(*sys.modules, file=sys.stderr)"
    loaded = set(run("-c", script).stderr.decode().split())
    assert "click" in loaded
    assert not loaded & {"sqlalchemy", "pydantic", "alembic", "fastapi", "rich", "cryptography", "msgspec", "babel"}


def test_auditing_a_history_loads_no_database():
    """Importing one takes as long as auditing 1,500 hands."""
    script = "import sys; from tallador.cli.main import main; main(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
    loaded = set(run("-c", script, "audit", ROOT / "examples" / "short-all-in.phh").stderr.decode().split())
    assert "tallador.cli.rulings" in loaded
    assert not loaded & {"sqlalchemy", "pydantic", "alembic", "fastapi", "cryptography"}


def test_a_console_that_is_not_utf8_still_gets_its_answer():
    run("-m", "tallador", "simulate", "--rulebook", "pba")
    outcome = run("-m", "tallador", "replay", "last", "--hand", "1", "--lang", "es", PYTHONIOENCODING="ascii")
    assert (outcome.returncode, outcome.stderr) == (0, b"")
    assert b"ciega grande" in outcome.stdout


def test_the_database_may_be_named_by_the_environment(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("TALLADOR_DB", "sala ñ#%.db")
    batch = cli("simulate --rulebook caba --json").only
    assert (tmp_path / "sala ñ#%.db").exists()
    assert cli("sessions --json").only["hands"] == batch["hands"]


def test_the_totals_do_not_count_an_unchecked_payout_as_clean(cli, tmp_path):
    notes = tmp_path / "hand.txt"
    play = "D all-in, A calls, B and C fold\nflop\nturn\nriver\nA wins 21"
    notes.write_text(f"rulebook PBA\nblinds 1/2\nbutton A\nA 9, B 9, C 9, D 9\n{play}")
    outcome = cli(f"audit {notes.as_posix()}")
    assert (outcome.code, "0 clean, 1 with the payout unchecked, 0 with" in " ".join(outcome.out.split())) == (0, True)
