"""All else is in pyproject.toml. docs/compiling.md says how the engine is compiled."""

import sys
from pathlib import Path

from setuptools import setup

sys.path.insert(0, str(Path(__file__).resolve().parent))

from compiling.build import BuildEngine, MaybeCompiled

setup(distclass=MaybeCompiled, ext_modules=[], cmdclass={"build_ext": BuildEngine})
