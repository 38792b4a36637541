"""What the tests share."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT / "tests" / "cases"


def missing(what):
    """Skips where something is absent, but never in CI, where everything is installed."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not available")


def real_data(*parts):
    path = ROOT.parent.joinpath("shared", "data", *parts)
    if not path.exists():
        missing("../shared/data")
    return path
