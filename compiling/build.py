"""The setuptools command that compiles the engine. Where that fails, the package is installed interpreted.

TALLADOR_COMPILE=0 skips the attempt, and TALLADOR_COMPILE=1 makes a failure fatal.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from setuptools import Distribution, Extension
from setuptools.command.build_ext import build_ext

from compiling.modules import compiled_modules

HERE = Path(__file__).resolve().parent
WANTED = os.environ.get("TALLADOR_COMPILE")

# A fused multiply-add rounds differently, and a seed must give the same session on every build.
FLAGS = [] if sys.platform == "win32" else ["-ffp-contract=off"]
if sys.platform == "linux":  # Lets the engine's functions be inlined into one another.
    FLAGS += ["-fno-semantic-interposition", "-fno-plt"]

# mypyc's error handling makes a one-line method look too long to inline. The training shows where it pays.
INLINING = ["--param=max-inline-insns-auto=200", "--param=max-inline-insns-single=200", "--param=inline-unit-growth=90"]
# The loops are over a few seats or fields. Unrolling them only crowds the processor's cache.
INLINING += ["-fno-unroll-loops", "-fno-peel-loops", "-fno-tree-vectorize"]
# The first build is run once. These are all late steps, so leaving them out changes nothing that it counts.
HASTY = ["--param=inline-unit-growth=0", "-fira-region=one"]
HASTY += [f"-fno-{step}" for step in ("tree-pre", "tree-dominator-opts", "tree-loop-optimize", "ipa-cp", "gcse")]
HASTY += [f"-fno-{step}" for step in ("dse", "forward-propagate", "rerun-cse-after-loop", "schedule-insns2")]


class MaybeCompiled(Distribution):  # type: ignore[misc]
    def has_ext_modules(self) -> bool:
        return WANTED != "0"


class BuildEngine(build_ext):  # type: ignore[misc]
    build_lib: str
    build_temp: str
    extensions: list[Extension]

    def run(self) -> None:
        if self.editable_mode or self.inplace or WANTED == "0":
            return
        self._discard()
        try:
            _try_the_compiler(Path(self.build_temp) / "trial")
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
        from compiling.effort import busy_functions
        from compiling.translate import extensions_for

        stage = Path(self.build_temp).resolve() / "engine"
        self.build_lib = str(Path(self.build_lib).resolve())
        _copy_package(self.distribution.package_dir, stage)
        with chdir(stage):
            busy = busy_functions(stage)
            modules = compiled_modules(Path("tallador"), {module for module, _ in busy})
            self.distribution.ext_modules = extensions_for(modules, busy)
            self.build_temp = "objects"
            self.swig_opts = None  # Options are finalised again, now with the extensions.
            self.parallel = os.cpu_count()
            self.finalize_options()
            super().run()

    def build_extensions(self) -> None:
        engine = next(each for each in self.extensions if "_engine" in each.name)
        engine.extra_compile_args = [*engine.extra_compile_args, *FLAGS]
        if not self._uses_gcc():
            super().build_extensions()
            return
        try:
            self._build_trained(engine)
        except Exception as failure:
            if WANTED == "1":
                raise
            print(f"The engine is compiled without training, and will be slower: {failure}", file=sys.stderr)
            self.force = True
            super().build_extensions()

    def _build_trained(self, engine: Extension) -> None:
        """gcc builds it twice: once to watch `training.py` run, and once with what it saw."""
        self._compile_the_seldom_used(engine)
        with _flagged(engine, "-fprofile-generate", *HASTY):
            super().build_extensions()
        subprocess.run([sys.executable, "-B", HERE / "training.py", self.build_lib], check=True, timeout=600)
        self.force = True
        with _flagged(engine, "-fprofile-use", *INLINING):
            self.build_extension(engine)

    def _compile_the_seldom_used(self, engine: Extension) -> None:
        from compiling.effort import SELDOM_FILE

        seldom = next(source for source in engine.sources if source.endswith(SELDOM_FILE))
        flags = [*engine.extra_compile_args, "-O0"]
        engine.extra_objects += self.compiler.compile(
            [seldom], self.build_temp, include_dirs=engine.include_dirs, extra_postargs=flags
        )
        engine.sources.remove(seldom)

    def _uses_gcc(self) -> bool:
        """The other compilers need tools of their own to learn from a run. On macOS, `gcc` is clang."""
        if self.compiler.compiler_type != "unix":
            return False
        macros = subprocess.check_output([*self.compiler.compiler_so, "-dM", "-E", "-"], input="", text=True)
        return "__GNUC__" in macros and "__clang__" not in macros


def _try_the_compiler(folder: Path) -> None:
    """First, or a laptop that has none would wait for C that nothing can build."""
    folder.mkdir(parents=True, exist_ok=True)
    source = folder / "trial.c"
    source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_trial(void) { return NULL; }\n")
    command = build_ext(Distribution({"ext_modules": [Extension("trial", [str(source)])]}))
    command.build_lib = command.build_temp = str(folder)
    command.force = True
    command.ensure_finalized()
    command.run()


def _copy_package(folders: dict[str, str], stage: Path) -> None:
    """mypyc cannot follow the package mapping, so the folders are copied to where it says they are."""
    shutil.rmtree(stage, ignore_errors=True)
    for package, folder in sorted(folders.items()):
        copy = stage.joinpath(*package.split("."))
        shutil.copytree(HERE.parent / folder, copy, ignore=shutil.ignore_patterns("__pycache__"))


@contextmanager
def _flagged(extension: Extension, *flags: str) -> Iterator[None]:
    compiling, linking = extension.extra_compile_args, extension.extra_link_args
    # Optimising at the link spreads the one big C file over all cores. Unless told that the training is partial,
    # gcc takes some hot loops for cold ones. A run that taught nothing is an error.
    both = [*flags, "-flto=auto", "-fprofile-partial-training"]
    extension.extra_compile_args = [*compiling, *both, "-Wno-error", "-Werror=missing-profile"]
    extension.extra_link_args = [*linking, *both, "-O2", *FLAGS]
    try:
        yield
    finally:
        extension.extra_compile_args, extension.extra_link_args = compiling, linking
