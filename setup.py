"""Builds the engine with mypyc from the same source. Where that fails, the package is installed interpreted.

TALLADOR_COMPILE=0 skips the attempt, and TALLADOR_COMPILE=1 makes a failure fatal.
"""

import os
import shutil
import sys
from contextlib import chdir
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
WANTED = os.environ.get("TALLADOR_COMPILE")

# A module that defines a msgspec Struct or a pydantic model cannot be compiled.
COMPILED = {
    "projections": "button cards clock hands ledger pot reopen ring seats table turn",
    "rules": """betting blinds button clock dealing decide implied_rake options paying payout procedure rake ranking
        seating showdown stage start terms""",
    "simulator": "chance dealer guests night spot strength styles tally",
    "audit": "auditor examiner placing settlement sitting transcript",
    "audit/formats": "phh phh_actions source values",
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
            self.finalize_options()
            super().run()


def _tune(extension: Extension) -> None:
    if sys.platform == "win32":
        return
    # A fused multiply-add rounds differently, and a seed must give the same session on every build.
    extension.extra_compile_args = [*extension.extra_compile_args, "-ffp-contract=off"]
    extension.extra_compile_args += ["-include", str(ROOT / "slot_reads.h")]
    if sys.platform == "linux":  # Lets the engine's functions be inlined into one another.
        extension.extra_compile_args += ["-fno-semantic-interposition", "-fno-plt"]


class MaybeCompiled(Distribution):
    def has_ext_modules(self) -> bool:
        return WANTED != "0"


setup(distclass=MaybeCompiled, ext_modules=[], cmdclass={"build_ext": BuildEngine})
