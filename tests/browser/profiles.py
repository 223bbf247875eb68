"""Browser profiles, lent to one test after another: a new one starts a process and has empty caches."""

PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}


class Profiles:
    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.free, self.lent = [], []

    def lend(self, phone, scripted):
        kind = {"viewport": PHONE if phone else LAPTOP, "has_touch": phone, "java_script_enabled": scripted}
        if context := next((context for its, context in self.free if its == kind), None):
            self.free.remove((kind, context))
        else:
            context = self.browser.new_context(base_url=self.url, **kind)
            # This page stays open, and keeps the process alive.
            context.new_page().goto("/static/icon.svg")
        self.lent.append((kind, context))
        return context

    def take_back(self):
        """Close the test's pages, and forget all that they stored."""
        while self.lent:
            kind, context = self.lent.pop()
            keeper, *pages = context.pages
            for page in pages:
                page.close()
            context.set_offline(False)
            context.clear_cookies()
            keeper.evaluate("localStorage.clear()")
            self.free.append((kind, context))
