import os
import re
from contextlib import contextmanager, suppress
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from playwright.sync_api import Error, expect

from campaign.models import Campaign

expect.set_options(timeout=30_000)
# Name a folder to get a picture of every page and dialog. Windows then have their full size.
SCREENSHOTS = os.environ.get("SCREENSHOTS")
FAULTS = Path(__file__).with_name("faults.js").read_text()
LOAD_AXE = f"window.loadAxe = function () {{ {AXE_SCRIPT} }};"
# Evaluating on a locator would make each page load Playwright's large script a second time.
UNFOLD = """(selector) => {
  const field = [...document.querySelectorAll(selector)].pop();
  field.closest("details")?.setAttribute("open", "");
  return field.type;
}"""


def revisions():
    return dict(Campaign.objects.values_list("pk", "revision"))


class Tab:
    def __init__(self, profiles, seat, on_change, phone=False, java_script_enabled=True):
        self.on_change, self.scripted = on_change, java_script_enabled
        context = profiles.lend(phone, self.scripted)
        if seat:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": seat.client.session.session_key}
            context.add_cookies([cookie | {"url": profiles.url}])
        self.page = context.new_page()
        self.errors, self.has_axe = [], False
        size = self.page.viewport_size
        if not SCREENSHOTS:
            self.page.set_viewport_size({"width": 64, "height": 64})
            self.devtools = context.new_cdp_session(self.page)
        self.lay_out(**size)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_violation)
        self.dialog = self.page.locator("#dialog")
        self.result = self.page.locator("#result")

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def card(self, name):
        return self.page.locator("#party article, .fighters > li").filter(
            has=self.page.get_by_text(name, exact=True)
        )

    def settle(self):
        """Wait until the page has loaded, has its answers and is redrawn."""
        self.page.wait_for_load_state()
        self.page.locator(".htmx-request, [data-redrawing]").first.wait_for(state="detached")

    def poll(self):
        """Look for changes now, as the page would within two seconds."""
        if self.scripted and not self.page.is_closed():
            # A page that is being left has nothing to look for.
            with suppress(Error):
                self.page.evaluate("document.getElementById('seen')?.dispatchEvent(new Event('wake'))")

    def click(self, target):
        self.settle()
        before = revisions()
        target.click()
        self.settle()
        if revisions() != before:
            self.on_change(but=self)

    def tap(self, name, within=None):
        """Tap the first button or link whose name starts so."""
        named = re.compile(rf"^\s*{re.escape(name)}")
        self.click(
            (within or self.page).locator("a, button, summary").filter(has_text=named, visible=True).first
        )

    def fill(self, **values):
        """Fill the open form's fields by their names."""
        for name, value in values.items():
            selector = f"form [name='{name}']:not([type=hidden])"
            field = self.page.locator(selector).last
            field.wait_for(state="attached")
            kind = self.page.evaluate(UNFOLD, selector)
            if kind in ("radio", "checkbox") and not isinstance(value, bool):
                field.locator("xpath=ancestor::fieldset").get_by_label(value).check()
            elif kind == "checkbox":
                field.set_checked(value)
            elif kind.startswith("select"):
                field.select_option(field.locator("option", has_text=value).first.get_attribute("value"))
            else:
                field.fill(str(value))

    def submit(self, **values):
        """Fill the open dialog, send it, and wait until it has closed."""
        expect(self.dialog).to_be_visible()
        self.fill(**values)
        self.click(self.dialog.locator(".submit button").first)
        expect(self.dialog).to_be_hidden()

    @contextmanager
    def holding(self, pattern):
        """Keep the next such request from the server until the block ends."""
        held, is_over = [], False
        self.page.route(pattern, lambda route: route.continue_() if is_over else held.append(route), times=1)
        yield
        is_over = True
        for route in held:
            route.continue_()

    def lay_out(self, width, height=800):
        """Give pages this size from now on, in a tiny window: painting is slow, and no test looks at it."""
        self.width, size = width, {"width": width, "height": height}
        if SCREENSHOTS:
            self.page.set_viewport_size(size)
        else:
            screen = size | {"deviceScaleFactor": 1, "mobile": False, "dontSetVisibleSize": True}
            self.devtools.send("Emulation.setDeviceMetricsOverride", screen)

    def faults(self, within=None):
        """What axe finds, and whether the page or its dialog scrolls sideways."""
        self.page.wait_for_load_state()
        if not self.has_axe:
            # Later pages then get it from the browser, which has it compiled.
            self.page.add_init_script(LOAD_AXE)
            self.page.evaluate(f"() => {{ {LOAD_AXE} }}")
            self.has_axe = True
        return self.page.evaluate(FAULTS, [within, self.width])

    def scrolls_sideways(self):
        return self.page.evaluate(
            "document.documentElement.scrollWidth > document.documentElement.clientWidth"
        )
