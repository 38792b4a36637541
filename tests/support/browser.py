"""Real Chromium for the pages' tests. Every page is watched for errors, dialogs and requests to anywhere else."""

import base64
import gzip
import json
import os
import re
import shutil
import time
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from support import missing

HOSTILE = "<img src=x onerror=alert(1)>"
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run"]
QUIET += ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_OURS = ("file:", "data:", "blob:", "about:", "http://127.0.0.1:")

# Pairs of things on the table whose boxes cross, text that spills out of a seat, and a page wider than its window.
_CLASHES = """() => {
  const things = [...document.querySelectorAll(".plate, .front > span, .board, .pot, .pots li, .burns .card")];
  const boxes = things.map((thing) => thing.getBoundingClientRect());
  const cross = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const found = things.flatMap((one, i) =>
    things.filter((_, j) => j > i && cross(boxes[i], boxes[j]))
      .map((other) => `${one.innerText} / ${other.innerText}`));
  found.push(...things.filter((thing) => thing.scrollWidth > thing.clientWidth + 1).map((thing) => thing.innerText));
  return document.documentElement.scrollWidth > innerWidth ? [...found, "the page scrolls sideways"] : found;
}"""


def chromium_path():
    names = (os.environ.get("TALLADOR_CHROMIUM"), "chromium", "chromium-browser", "google-chrome", "msedge")
    return next(filter(None, (name and shutil.which(name) for name in names)), None) or missing("Chromium")


@contextmanager
def chromium(language=None):
    """`language` is the browser's own, which decides how it reads numbers. A page's locale does not."""
    path = chromium_path()
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path, args=QUIET, env=os.environ | ({"LANGUAGE": language} if language else {})
        )
        yield browser
        browser.close()


class Visitors:
    """Each visit is another browser profile. `faults` is what no page should have done."""

    def __init__(self, browser):
        self._browser = browser
        self.contexts, self.faults = [], []

    def __call__(self, address, width=1280, locale="en-GB", **device):
        context = self._browser.new_context(viewport={"width": width, "height": 800}, locale=locale, **device)
        self.contexts.append(context)
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("request", lambda request: request.url.startswith(_OURS) or self.faults.append(request.url))
        page.on("dialog", self._answer)
        page.goto(address)
        return page

    def _answer(self, dialog):
        if dialog.type != "confirm":
            self.faults.append(f"{dialog.type}: {dialog.message}")
        dialog.accept()

    def excuse(self, words):
        """For a test that makes the service refuse, which Chromium logs as an error."""
        assert any(words in fault for fault in self.faults)
        self.faults[:] = [fault for fault in self.faults if words not in fault]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def stop_time(page):
    """The page's own time then moves only as the test says, however slow this machine is."""
    page.clock.install()
    page.clock.pause_at(time.time() + 60)


def check_looks(page, widths=(1280, 390)):
    """At each width nothing overlaps, and axe-core finds no serious fault. No user's text has become an image."""
    before = page.viewport_size
    assert page.locator("img").count() == 0
    for width in widths:
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(_CLASHES) == []
        found = Axe().run(page, options={"resultTypes": ["violations"], "iframes": False}).response["violations"]
        grave = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"], each["nodes"][0]["failureSummary"]) for each in grave] == []
    page.set_viewport_size(before)


def carried(path, lang="en"):
    """The data in an offline file."""
    (packed,) = re.findall(f'id="data-{lang}">([^<]*)<', path.read_text("utf-8"))
    return json.loads(gzip.decompress(base64.b64decode(packed)))
