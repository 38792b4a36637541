import re
import tomllib

from support import ROOT
from tallador.templates.rendering import render


def test_no_python_file_builds_markup():
    markup = re.compile(r"</(html|body|div|p|t[dhr]|svg|style|script)>|<(meta|link|rect|line) ")
    sources = [path for folder in ("service", "audit", "simulator") for path in (ROOT / folder).rglob("*.py")]
    assert sources
    assert [path for path in sources if markup.search(path.read_text("utf-8"))] == []


def test_the_package_carries_every_template():
    folder = ROOT / "service" / "templates"
    data = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["package-data"]
    packed = {path for pattern in data["tallador.templates"] for path in folder.glob(pattern)}
    assert packed == {path for path in folder.rglob("*.*") if path.suffix not in (".py", ".pyc")}


def test_a_value_is_text_in_a_template():
    assert "<title>&lt;b&gt;\\u202e</title>" in render("reports/report.html", "es", title="<b>\u202e")
