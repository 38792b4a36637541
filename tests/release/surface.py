"""Lists what programs may rely on. `python tests/release/surface.py` adds new entries to `surface.txt`."""

import contextlib
import inspect
import io
import json
import tempfile
from pathlib import Path

import click

import tallador
from tallador.cli.main import main
from tallador.cli.main import tallador as group
from tallador.events.codec import EVENT_TYPES
from tallador.rules.ruling import MESSAGES
from tallador.web.app import create_app

HERE = Path(__file__).resolve().parent
PROMISED = HERE / "surface.txt"
DISPUTE = "--by someone --why something"
RUNS = [
    "simulate --rulebook caba",
    "compare --sessions 2 --db other.db",
    "sessions",
    "replay last --hand 1",
    "ask last --at 0:00:40",
    "audit wrong.txt",
    "import wrong.txt --rulebook pba",
    f"dispute open last --hand 1 {DISPUTE}",
    f"dispute resolve last-1 correct {DISPUTE}",
    "verify",
    "rebuild",
    "hands",
    "account last",
    "inspect",
]
WRONG = """blinds 1/2, button A, A 200, B 200, C 200, D 200
D raises to 6, A raises to 8, B folds, C folds, D folds
B wins 15
"""


def _commands(command, path):
    for parameter in command.params:
        for name in parameter.opts if isinstance(parameter, click.Option) else ():
            yield f"option {path} {name}"
            yield from (f"choice {path} {name} {choice}" for choice in getattr(parameter.type, "choices", ()))
    for name, child in getattr(command, "commands", {}).items():
        yield from _commands(child, f"{path} {name}")


def _python():
    for name in tallador.__all__:
        yield f"python {name}"
        if not name[0].isupper():
            yield from (f"python {name}({each})" for each in inspect.signature(getattr(tallador, name)).parameters)
    for kind in (tallador.Session, tallador.Event):
        yield from (f"python {kind.__name__}.{name}" for name in kind.__dataclass_fields__)
    with tallador.open_table("pba", db="table.db") as table:
        for owner, thing in (("table", table), ("answer", table.ask())):
            yield from (f"python {owner}.{name}" for name in dir(thing) if not name.startswith("_"))


def _keys(value, path):
    for each in value if isinstance(value, list) else [value]:
        for key, inner in each.items() if isinstance(each, dict) else ():
            yield f"{path}.{key}"
            if key not in ("event", "numbers", "end_reasons"):  # Their keys depend on what happened.
                yield from _keys(inner, f"{path}.{key}")


def _json():
    Path("wrong.txt").write_text(WRONG, "utf-8")
    for words in RUNS:
        output = io.TextIOWrapper(io.BytesIO(), "utf-8")
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(io.StringIO()):
            main([*words.split(), "--json"])
        lines = [json.loads(line) for line in output.buffer.getvalue().splitlines()]
        assert lines, words
        yield from _keys(lines, f"json {words.split()[0]} ")


def _routes():
    app = create_app("served.db")
    with contextlib.closing(app.state.open_sessions):  # Windows cannot remove an open file.
        schema = app.openapi()
    for path, methods in schema["paths"].items():
        yield from (f"route {method.upper()} {path}" for method in methods)


def surface():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        found = {*_commands(group, "tallador"), *_python(), *_json(), *_routes()}
    found |= {f"rule {message.rule}" for message in MESSAGES}
    return found | {
        f"event {kind.__struct_config__.tag}.{field}" for kind in EVENT_TYPES for field in kind.__struct_fields__
    }


def promised():
    return set(PROMISED.read_text("utf-8").splitlines())


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(surface() | promised())), "utf-8", newline="\n")
