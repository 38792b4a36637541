"""Programs written against a release keep working, and what users stored keeps opening."""

import json
import re
import shlex
import shutil
from hashlib import sha256

import pytest
from msgspec.structs import replace
from release.digests import digests
from release.surface import promised, surface

from support import ROOT
from support.sessions import with_fresh_hashes
from tallador.db.log.store import Store
from tallador.events.session import Origin
from tallador.simulator.session.from_seed import load

FORMAT_1 = ROOT / "tests" / "release" / "format1"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_public_surface_only_grows_and_only_on_purpose():
    now, before = surface(), promised()
    assert before - now == set(), "these were promised"
    assert now - before == set(), "if these are meant to be public, run tests/release/surface.py"


def expected():
    return json.loads((FORMAT_1 / "expected.json").read_text("utf-8"))


def holds_the_frozen_sessions(cli):
    listed = {row["id"]: row["head"] for row in cli("sessions --json").lines}
    assert listed == {each["id"]: each["head"] for each in expected()}
    assert cli("verify").code == 0
    for each in expected():
        frames = cli("replay --json", each["id"]).lines
        assert (len(frames), [seat["stack"] for seat in frames[-1]["seats"]]) == (each["events"], each["stacks"])
        assert [ruling["verdict"] for ruling in cli("audit --json", each["id"]).lines] == each["verdicts"]
        assert [dispute["status"] for dispute in cli("dispute list --json", each["id"]).lines] == each["disputes"]


def test_a_format_1_database_opens_verifies_replays_and_takes_more(cli):
    shutil.copy(FORMAT_1 / "database.sqlite", "tallador.db")
    holds_the_frozen_sessions(cli)
    assert cli("rebuild").code == cli("verify --seal", FORMAT_1 / "session.seal").code == 0
    assert cli("simulate --rulebook pba --seed 99").code == cli("verify").code == 0


def test_a_format_1_export_restores_the_same_sessions(cli):
    assert cli("verify", FORMAT_1 / "events.jsonl").code == cli("import", FORMAT_1 / "events.jsonl").code == 0
    holds_the_frozen_sessions(cli)


def test_a_format_1_seal_holds_under_its_public_key(cli):
    assert cli("verify", FORMAT_1 / "session.seal", "--key", FORMAT_1 / "room.pub").code == 0


def test_a_seed_leads_to_the_same_sessions_so_that_stored_summaries_still_open(tmp_path):
    assert digests(tmp_path) == (FORMAT_1 / "digests.txt").read_text("utf-8").split()


def test_a_session_exports_to_the_bytes_that_it_did(cli):
    cli("simulate --rulebook caba --players 4 --seed 5 --workers 1")
    frozen = {
        "phh": "ec8c93dd0173af9e",
        "ohh": "1ac6a42c431b1ddb",
        "csv": "a9e762b57f37c843",
        "jsonl": "65aa6c1a6a022ec5",
    }
    with Store("tallador.db") as store, Store("dealt.db") as dealt:  # Exports now mark a batch's players as simulated.
        session, (opening, *play), *_ = load(store, "last")
        dealt.add([with_fresh_hashes(session, [replace(opening, origin=Origin("dealt")), *play])])
    places = {name: "tallador.db" if name == "jsonl" else "dealt.db" for name in frozen}
    exports = {name: cli("export last --format", name, "--db", db).out.encode() for name, db in places.items()}
    assert {name: sha256(text).hexdigest()[:16] for name, text in exports.items()} == frozen


def test_the_readmes_examples_run_and_print_what_it_shows(cli, tmp_path, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    readme = PAGES[0].read_text("utf-8")
    shown = re.findall(r"^\$ tallador (.*)\n((?:[^$`].*\n)*)", readme, re.MULTILINE)
    assert len(shown) >= 5 and f"```text\n{(ROOT / 'examples' / 'reclamo.txt').read_text('utf-8')}```" in readme
    for words, output in shown:
        run = cli("", *shlex.split(words))
        assert run.code == ("violation" in output), words
        assert run.out.startswith(output)
    (example,) = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    exec(example, {})
    assert example.endswith(f"# {capsys.readouterr().out}")


def test_the_spanish_guides_hands_get_the_rulings_it_describes(cli, tmp_path):
    story, listed = re.findall(r"```text\n(.*?)```", (ROOT / "docs" / "guia.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "relato.txt").write_text(story, "utf-8")
    caba, pba = cli("audit relato.txt --json").lines
    (finding,) = pba["findings"]
    assert (caba["findings"], finding["numbers"]["growth"], finding["numbers"]["full_raise"]) == ([], 3000, 5000)
    assert (finding["remedy"]["kind"], finding["remedy"]["returned"]) == ("call", 22_000)

    (tmp_path / "jugadas.txt").write_text(f"tallador Julián\n{listed}", "utf-8")
    ruling = cli("audit jugadas.txt --json").only
    owed = {each["player"]: each["difference"] for each in ruling["payout"] if each["difference"]}
    assert owed == {"Ana": 30_000, "Caro": -30_000}
    assert cli("import jugadas.txt").code == 0
    assert cli("sessions --json --from 24/12/2026 --table 2 --dealer julian").only["hands"] == 1


def test_the_readme_lists_every_page_of_the_manual():
    listed = PAGES[0].read_text("utf-8").partition("## Manual")[2]
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in listed] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_in_the_manual_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
