import re

from playwright.sync_api import expect

expect.set_options(timeout=15_000)


class Tab:
    def __init__(self, browser, base_url, seat=None, phone=False, **options):
        size = {"width": 360, "height": 740} if phone else {"width": 1280, "height": 800}
        context = browser.new_context(base_url=base_url, viewport=size, has_touch=phone, **options)
        if seat:
            context.add_cookies(
                [{"name": "sessionid", "value": seat.client.session.session_key, "url": base_url}]
            )
        self.page = context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_violation)
        self.dialog = self.page.locator("#dialog")
        self.result = self.page.locator("#result")

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def card(self, name):
        return self.page.locator("#party article, .foes > li").filter(
            has=self.page.get_by_text(name, exact=True)
        )

    def tap(self, name, within=None):
        """Tap the first button or link whose name starts so, as unhurried as the double-tap guard asks."""
        scope = within or self.page
        self.page.wait_for_timeout(520)
        scope.locator("a, button, summary").filter(
            has_text=re.compile(rf"^\s*{re.escape(name)}"), visible=True
        ).first.click()

    def fill(self, **values):
        """Fill the open form's fields by their names."""
        for name, value in values.items():
            field = self.page.locator(f"form [name='{name}']:not([type=hidden])").last
            kind = field.get_attribute("type")
            field.evaluate("field => field.closest('details')?.setAttribute('open', '')")
            if kind in ("radio", "checkbox") and not isinstance(value, bool):
                field.locator("xpath=ancestor::fieldset").get_by_label(value).check()
            elif kind == "checkbox":
                field.set_checked(value)
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(field.locator("option", has_text=value).first.get_attribute("value"))
            else:
                field.fill(str(value))

    def submit(self, **values):
        """Fill the open dialog, send it, and wait until it has closed."""
        expect(self.dialog).to_be_visible()
        self.fill(**values)
        self.page.wait_for_timeout(520)
        self.dialog.locator(".submit button").first.click()
        expect(self.dialog).to_be_hidden()

    def scrolls_sideways(self):
        return self.page.evaluate(
            "document.documentElement.scrollWidth > document.documentElement.clientWidth"
        )
