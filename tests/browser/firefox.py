"""Playwright cannot drive a stock Firefox, so this does it with Mozilla's own client."""

from marionette_driver import By, Wait
from marionette_driver.errors import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    NoSuchElementException,
    StaleElementException,
)
from marionette_driver.marionette import Marionette

PREFERENCES = {
    # It can look up no host, so it reaches only the server, by its number.
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    # Processes are slow to start.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
# What a page that is being drawn or left may answer.
NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    NoSuchElementException,
    StaleElementException,
)
FIND = """
const [selector, words] = arguments;
const busy = document.readyState !== "complete" || document.querySelector(".htmx-request, [data-redrawing]");
const fits = (one) => one.checkVisibility() && one.textContent.includes(words);
return busy ? null : [...document.querySelectorAll(selector)].find(fits);
"""


class Firefox:
    def __init__(self, program, folder):
        self.driver = Marionette(
            bin=program, port=0, headless=True, prefs=PREFERENCES, workspace=folder, gecko_log=folder
        )
        self.driver.start_session()
        self.driver.set_window_rect(width=1280, height=890)

    def close(self):
        self.driver.quit(in_app=False)
        self.driver.cleanup()

    def find(self, selector, words="", then=lambda found: None):
        """Wait until the page is at rest and shows such an element, with these words in it."""

        def look(driver):
            if found := driver.execute_script(FIND, [selector, words]):
                then(found)
            return found

        wait = Wait(self.driver, timeout=30, interval=0.05, ignored_exceptions=NOT_YET)
        return wait.until(look, message=f"No {selector} with {words!r}")

    def tap(self, words, within="main"):
        self.find(f"{within} :is(a, button, summary)", words, lambda found: found.click())

    def fill(self, within="main", **values):
        for name, value in values.items():
            self.find(f"{within} form")
            field = self.driver.find_element(By.CSS_SELECTOR, f"{within} [name={name}]")
            self.driver.execute_script("arguments[0].closest('details')?.setAttribute('open', '')", [field])
            field.clear()
            field.send_keys(value)

    def submit(self, **values):
        self.fill("#dialog", **values)
        self.find("#dialog .submit button", then=lambda found: found.click())
        self.find("body:not(:has(dialog[open]))")
