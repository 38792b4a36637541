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

_BUSY_CALLS = 20
_DECLARED = re.compile(r"^extern (?=.*\b(?:CPyDef|CPyPy|CPyExec)_(\w+)\()", re.MULTILINE)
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


def spare_the_rest(header: str, modules: ModuleIRs, busy: Busy, c_names: NameGenerator) -> str:
    """Declares every other function as one not to optimise. It is still no slower than when interpreted."""
    idle = set()
    for module in modules.values():
        idle.add(module.fullname.replace(".", "___"))  # What sets it up.
        for function in module.functions:
            if not calls_to(function, busy):
                idle.add(function.cname(c_names))
    return _SELDOM + _DECLARED.sub(lambda found: "extern SELDOM " if found[1] in idle else found[0], header)
