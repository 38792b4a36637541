"""Builds the engine with mypyc from the same source. Where that fails, the package is installed interpreted.

gcc builds it twice: once to watch `compiling/training.py` run, and once with what it saw.
TALLADOR_COMPILE=0 skips the attempt, and TALLADOR_COMPILE=1 makes a failure fatal.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
SLOT_READS = ROOT / "compiling" / "slot_reads.h"
TRAINING = ROOT / "compiling" / "training.py"
WANTED = os.environ.get("TALLADOR_COMPILE")

# A fused multiply-add rounds differently, and a seed must give the same session on every build.
FLAGS = ["-ffp-contract=off"]
if sys.platform == "linux":  # Lets the engine's functions be inlined into one another.
    FLAGS += ["-fno-semantic-interposition", "-fno-plt"]

# A module that defines a msgspec Struct or a pydantic model cannot be compiled.
COMPILED = {
    "events": "chain",
    "projections": "button cards clock hands ledger pot reopen seat_order seats table turn",
    "rules": "decide procedure",
    "rules/hand": "betting blinds dealing options ranking showdown stage",
    "rules/pot": "implied_rake paying payout rake",
    "rules/session": "button clock seating start terms",
    "simulator": "chance spot",
    "simulator/players": "strength styles",
    "simulator/session": "dealer guests play tally",
    "audit/hands": "examiner implied_lineup record_audit recorded_session settlement transcript",
    "histories": "source values",
    "histories/phh": "actions reader",
}


def staged(folders: dict[str, str], stage: Path) -> list[str]:
    """mypyc cannot follow the package mapping, so the folders are copied to where it says they are."""
    shutil.rmtree(stage, ignore_errors=True)
    for package, folder in sorted(folders.items()):
        shutil.copytree(
            ROOT / folder, stage.joinpath(*package.split(".")), ignore=shutil.ignore_patterns("__pycache__")
        )
    return [f"tallador/{folder}/{module}.py" for folder, modules in COMPILED.items() for module in modules.split()]


class BuildEngine(build_ext):
    def run(self) -> None:
        if self.editable_mode or self.inplace or WANTED == "0":
            return
        self._discard()
        try:
            self._compile()
        except (Exception, SystemExit) as failure:
            self._discard()  # All or nothing: each compiled module needs the shared library.
            if WANTED == "1":
                raise
            self.extensions = []
            print(f"The engine was not compiled, and will run interpreted: {failure}", file=sys.stderr)

    def _discard(self) -> None:
        for built in list(Path(self.build_lib).rglob("*")):
            if built.suffix in (".so", ".pyd"):
                built.unlink()

    def _compile(self) -> None:
        from mypyc.build import mypycify

        stage = Path(self.build_temp).resolve() / "engine"
        self.build_lib = str(Path(self.build_lib).resolve())
        modules = staged(self.distribution.package_dir, stage)
        with chdir(stage):
            flags = ["--follow-imports=silent", "--ignore-missing-imports", "--config-file="]
            self.distribution.ext_modules = mypycify([*flags, *modules], debug_level="0", group_name="tallador._engine")
            for extension in self.distribution.ext_modules:
                _tune(extension)
            self.build_temp = "objects"
            self.swig_opts = None  # Options are finalised again, now with the extensions.
            self.parallel = os.cpu_count()
            self.finalize_options()
            super().run()

    def build_extensions(self) -> None:
        engine = next(each for each in self.extensions if "_engine" in each.name)
        if not self._uses_gcc():
            super().build_extensions()
            return
        try:
            with _flagged(engine, "-fprofile-generate"):
                super().build_extensions()
            subprocess.run([sys.executable, "-B", TRAINING, self.build_lib], check=True, timeout=600)
            self.force = True
            with _flagged(engine, "-fprofile-use"):
                self.build_extension(engine)
        except Exception as failure:
            if WANTED == "1":
                raise
            print(f"The engine is compiled without training, and will be a little slower: {failure}", file=sys.stderr)
            self.force = True
            super().build_extensions()

    def _uses_gcc(self) -> bool:
        """The other compilers need tools of their own to learn from a run. On macOS, `gcc` is clang."""
        if self.compiler.compiler_type != "unix":
            return False
        macros = subprocess.check_output([*self.compiler.compiler_so, "-dM", "-E", "-"], input="", text=True)
        return "__GNUC__" in macros and "__clang__" not in macros


@contextmanager
def _flagged(extension: Extension, flag: str) -> Iterator[None]:
    compiling, linking = extension.extra_compile_args, extension.extra_link_args
    # Optimising at the link spreads the one big C file over all cores. Unless told that the training is partial,
    # gcc takes some hot loops for cold ones. A run that taught nothing is an error.
    both = [flag, "-flto=auto", "-fprofile-partial-training"]
    extension.extra_compile_args = [*compiling, *both, "-Wno-error", "-Werror=missing-profile"]
    extension.extra_link_args = [*linking, *both, "-O3", *FLAGS]
    try:
        yield
    finally:
        extension.extra_compile_args, extension.extra_link_args = compiling, linking


def _tune(extension: Extension) -> None:
    if sys.platform != "win32":
        extension.extra_compile_args = [*extension.extra_compile_args, *FLAGS, "-include", str(SLOT_READS)]


class MaybeCompiled(Distribution):
    def has_ext_modules(self) -> bool:
        return WANTED != "0"


setup(distclass=MaybeCompiled, ext_modules=[], cmdclass={"build_ext": BuildEngine})
