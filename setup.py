"""All else is in pyproject.toml. docs/compiling.md says how the engine is compiled."""

import sys
from pathlib import Path

from setuptools import find_packages, setup

sys.path.insert(0, str(Path(__file__).resolve().parent))

from compiling.build import BuildEngine, MaybeCompiled

folders = [*find_packages("service"), *find_packages(exclude=["service*", "compiling*", "tests*", "benchmarks*"])]

setup(
    packages=["tallador", *(f"tallador.{folder}" for folder in folders)],
    distclass=MaybeCompiled,
    ext_modules=[],
    cmdclass={"build_ext": BuildEngine},
)
