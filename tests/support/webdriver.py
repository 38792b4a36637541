"""Firefox and Chromium, in Spanish and driven alike. Playwright cannot drive a Firefox but its own."""

import os
import shutil
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from support import missing
from support.browser import QUIET, chromium_path
from support.room import PATIENCE

# Chromium's name for loopback. A page there is no more trusted than one that a tablet opens over plain HTTP.
ACROSS_THE_ROOM = "sala.test"

# The one thing in view that has this name, in the dialog on top if there is one.
_NAMED = """
const [selector, name] = arguments;
const where = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
const names = (each) => [each.ariaLabel, ...[...(each.labels ?? []), each].map((part) => part.innerText)];
const is = (text) => text?.trim().split("\\n")[0].trim() === name;
const usable = [...where.querySelectorAll(selector)].filter((each) => each.checkVisibility() && !each.disabled);
return usable.find((each) => names(each).some(is));
"""
_SHOWN = """
const reports = [...document.querySelectorAll("iframe")].map((frame) => frame.contentDocument);
return [document, ...reports].map((page) => page?.body?.innerText).join(" ");
"""


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


@contextmanager
def firefox(profile):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    for argument in ("-headless", "-profile", str(profile)):
        options.add_argument(argument)
    options.set_preference("intl.locale.requested", "es-AR")
    options.set_preference("network.dns.disabled", True)  # It has no business anywhere but on loopback.
    options.set_preference("fission.autostart", False)  # Fewer processes.
    options.enable_bidi = True

    def start():
        return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))

    start().quit()  # The language pack takes effect at a profile's second start.
    with start() as driver:
        yield driver


@contextmanager
def chromium(profile):
    options = webdriver.ChromeOptions()
    options.binary_location = chromium_path()
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    for argument in ("--headless", f"--user-data-dir={profile}", *QUIET, *as_root):
        options.add_argument(argument)
    options.add_argument(f"--host-resolver-rules=MAP {ACROSS_THE_ROOM} 127.0.0.1, MAP * ~NOTFOUND")
    options.add_argument("--no-proxy-server")
    options.enable_bidi = True
    service = webdriver.ChromeService(_program("chromedriver"), env=os.environ | {"LANGUAGE": "es"})
    with webdriver.Chrome(options, service) as driver:
        yield driver


class Person:
    """Finds things by the words on them, and waits for them as a person would."""

    def __init__(self, driver):
        self.driver, self.faults = driver, []
        driver.set_window_size(1280, 900)
        driver.script.add_javascript_error_handler(lambda error: self.faults.append(error.text))

    def _until(self, done, what):
        redrawn = (StaleElementReferenceException, ElementClickInterceptedException)
        try:
            return WebDriverWait(self.driver, PATIENCE, 0.2, redrawn).until(lambda _: done())
        except TimeoutException:
            raise AssertionError(f"{what}. {self.faults}\n{self.driver.execute_script(_SHOWN)}") from None

    def _use(self, selector, name, how):
        def used():
            found = self.driver.execute_script(_NAMED, selector, name)
            return found and [how(found)]

        return self._until(used, f"No {selector} is called {name!r}")[0]

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(address)

    def press(self, name):
        self._use("button, a, input", name, lambda found: found.click())

    def type(self, label, text):
        def over_what_is_there(field):
            self.driver.execute_script("arguments[0].focus(); arguments[0].select()", field)
            field.send_keys(text)

        self._use("input, textarea", label, over_what_is_there)

    def choose(self, label, value):
        self._use("select", label, lambda found: Select(found).select_by_value(value))

    def value(self, label):
        return self._use("input, textarea", label, lambda found: found.get_property("value"))

    def key(self, key):
        webdriver.ActionChains(self.driver).send_keys(key).perform()

    def play(self, *names):
        """Presses each button at the console, and waits for the table to move on."""
        version = "return document.querySelector('.live').dataset.version"
        for name in names:
            before = self.driver.execute_script(version)
            self.press(name)
            self._until(lambda was=before: self.driver.execute_script(version) != was, f"{name} did nothing")

    def sees(self, text):
        """On the page or in a report that it shows. Between two pages, Firefox answers None."""
        self._until(lambda: text in (self.driver.execute_script(_SHOWN) or ""), f"The page does not say {text!r}")
