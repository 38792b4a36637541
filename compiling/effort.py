"""Spends the C compiler's time on the functions that run for every hand. Most of the rules seldom run."""

import pstats
import re
import subprocess
import sys
from pathlib import Path

from mypyc.ir.func_ir import FuncIR
from mypyc.ir.module_ir import ModuleIRs
from mypyc.namegen import NameGenerator

from compiling.modules import module_name

Busy = dict[tuple[str, int], int]  # How often a function is called, by its module and its first line.

SELDOM_FILE = "seldom.c"

_BUSY_CALLS = 20
_DECLARED = re.compile(r"^extern (?=.*\b(?:CPyDef|CPyPy|CPyExec)_(\w+)\()", re.MULTILINE)
_DEFINED = re.compile(r"^(?!static)\w[^\n(]*\b(?:CPyDef|CPyPy)_(\w+)\([^\n]*\{\n.*?^\}", re.MULTILINE | re.DOTALL)
_PRIVATE = re.compile(r"^static\s[^=(;\[]*?(\w+)\s*[(=;\[]", re.MULTILINE)
_SELDOM = """
#if defined(__clang__)
#define SELDOM __attribute__((optnone))
#elif defined(__GNUC__)
#define SELDOM __attribute__((optimize("O0", "fp-contract=off", "wrapv"), no_profile_instrument_function))
#else
#define SELDOM
#endif
"""


def busy_functions(stage: Path) -> Busy:
    """By a short run of the training, interpreted."""
    training, profile = Path(__file__).with_name("training.py"), stage / "calls.prof"
    subprocess.run([sys.executable, "-B", "-m", "cProfile", "-o", profile, training, stage, "1", "4"], check=True)
    busy: Busy = {}
    for (file, line, _), (calls, *_) in pstats.Stats(str(profile)).stats.items():  # type: ignore[attr-defined]
        if calls >= _BUSY_CALLS and Path(file).is_relative_to(stage / "tallador"):
            module = module_name(Path(file), stage / "tallador")
            busy[module, line] = max(calls, busy.get((module, line), 0))
    return busy


def calls_to(function: FuncIR, busy: Busy) -> int:
    """0 unless it is busy. Python counts a function's first line from its decorator, and mypy from its `def`."""
    module, line = function.decl.module_name, function.line
    return busy.get((module, line)) or busy.get((module, line - 1), 0)


def idle_functions(modules: ModuleIRs, busy: Busy, c_names: NameGenerator) -> set[str]:
    """Their names in the C, with those of what sets up each module."""
    idle = {module.fullname.replace(".", "___") for module in modules.values()}
    functions = [function for module in modules.values() for function in module.functions]
    return idle | {function.cname(c_names) for function in functions if not calls_to(function, busy)}


def declared_seldom(header: str, idle: set[str]) -> str:
    """Declares these functions as not to optimise. They are still no slower than when interpreted."""
    return _SELDOM + _DECLARED.sub(lambda found: "extern SELDOM " if found[1] in idle else found[0], header)


def set_apart(code: str, idle: set[str]) -> tuple[str, str]:
    """The code without its idle functions, and a file of those, which gcc then need not build twice."""
    private = set(_PRIVATE.findall(code))
    apart = [line for line in code.splitlines() if line.startswith('#include "__native')]

    def kept(function: re.Match[str]) -> str:
        if function[1] not in idle or not private.isdisjoint(re.findall(r"\w+", function[0])):
            return function[0]
        apart.append(function[0])
        return ""

    return _DEFINED.sub(kept, code), "\n".join(apart) + "\n"
