"""Mutation testing of `rules/` and `projections/`: `python tests/mutation/run.py [FILE…]`. It needs `fork`.

The usual tools cannot follow the package mapping. This one runs the tests once to see which reach each line, then for
each mutant forks, swaps one function's code, and runs those tests, quickest first, until one fails.
"""

import ast
import gc
import os
import signal
import sys
import time
from collections import defaultdict
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest
from _pytest.runner import runtestprotocol
from mutants import mutants_of

ROOT = Path(__file__).resolve().parents[2]
TESTS = ["tests/rules", "tests/projections"]
PARTS = ["session", "hand", "pot"]
LEAST_KILLED = 0.9


class Campaign:
    def __init__(self, files):
        self.files = files
        self.reached_by = defaultdict(dict)
        self.seconds = {}
        self.tried = 0
        self.planted = False
        self.survivors = []

    def pytest_runtestloop(self, session):
        for item in session.items:
            self._trace(item)
        gc.freeze()  # Or each fork would copy the whole heap.
        for path in self.files:
            module = import_module(".".join(("tallador", *path.relative_to(ROOT).with_suffix("").parts)))
            for mutant in mutants_of(path.read_text("utf-8")):
                tests = {item: None for line in mutant.lines for item in self.reached_by[str(path), line]}
                self.tried += 1
                if self._survives(module, mutant, sorted(tests, key=self.seconds.get)):
                    self.survivors.append(f"{path.parent.name}/{path.name} {mutant.function}: {mutant.change}")
                    print(self.survivors[-1], flush=True)
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call):
        if self.planted and call.excinfo is not None:
            os._exit(1)  # Writing the report would take longer than the tests did.

    def _trace(self, item):
        names = {str(path) for path in self.files}

        def trace(frame, event, _):
            if frame.f_code.co_filename not in names:
                return None
            self.reached_by[frame.f_code.co_filename, frame.f_lineno][item] = None
            return trace

        began = time.process_time()
        sys.settrace(trace)
        passed = _passes(item)
        sys.settrace(None)
        self.seconds[item] = time.process_time() - began
        if not passed:
            raise SystemExit(f"{item.nodeid} fails with no mutant")

    def _survives(self, module, mutant, tests):
        child = os.fork()
        if child:
            return os.waitpid(child, 0)[1] == 0
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, 2 + sum(map(self.seconds.get, tests)))  # An endless loop is caught.
            scope = dict(vars(module))
            mutant.definition.decorator_list = []
            exec(compile(ast.Module([mutant.definition], []), module.__file__, "exec"), scope)
            function = attrgetter(mutant.function)(module)
            getattr(function, "fget", function).__code__ = scope[mutant.definition.name].__code__
            self.planted = True
        except BaseException:
            os._exit(0)  # A mutant that could not be planted is not counted as killed.
        os._exit(0 if all(map(_passes, tests)) else 1)


def _passes(item):
    return not any(report.failed for report in runtestprotocol(item, log=False))


def main(names):
    os.chdir(ROOT)
    files = [Path(name).resolve() for name in names] or sorted(
        [
            *ROOT.glob("projections/**/*.py"),
            *ROOT.glob("rules/*.py"),
            *(path for part in PARTS for path in ROOT.glob(f"rules/{part}/*.py")),
        ]
    )
    campaign = Campaign(files)
    pytest.main(
        [*TESTS, "--quiet", "--capture=no", "--tb=no", "--assert=plain", "-p", "no:cacheprovider"], plugins=[campaign]
    )
    killed = campaign.tried - len(campaign.survivors)
    print(f"{killed} of {campaign.tried} mutants killed ({killed / campaign.tried:.1%})")
    return killed < LEAST_KILLED * campaign.tried


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
