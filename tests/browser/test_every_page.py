"""Every page and dialog, on a phone and a laptop, light and dark."""

import re
from pathlib import Path

import pytest

from campaign.journal.models import Entry
from campaign.models.rulesets import RULESETS
from campaign.play.action import actions_of
from campaign.play.script import as_posted
from characters.models import Character
from herbarium.models import Herb
from tests.access.routes import addresses, routes
from tests.browser.tab import SCREENSHOTS
from tests.journal.desk import history_of, path_of
from tests.world import World, world_with_secrets

pytestmark = pytest.mark.browser
LOOKS = [(360, "light"), (1280, "dark")]
# These have colours of their own on a phone, and are seen there in the dark too.
FOR_READING = re.compile("/(journal|herbs|environments|search)/")
DIFFER_BY_RULESET = ("table", "sheet", "reference", "outlook", "estimate", "chase", "chronicle", "here_now")
OPEN_DIALOG = """async (address) => {
  const dialog = document.getElementById("dialog"), before = dialog.querySelector("#dialog-body *");
  await htmx.ajax("GET", address, "#dialog-body");
  dialog.querySelectorAll("details").forEach((one) => (one.open = true));
  return dialog.open && !before?.isConnected;
}"""


def faults(tab, name, within=None):
    found = []
    looks = [*LOOKS, (360, "dark")] if FOR_READING.search(tab.page.url) else LOOKS
    if SCREENSHOTS:
        looks = [*LOOKS, (360, "dark"), (1280, "light")]
    # Starting at the width that the window has saves laying the page out once.
    for width, scheme in sorted(looks, key=lambda look: look[0] != tab.width):
        tab.page.emulate_media(color_scheme=scheme)
        tab.lay_out(width)
        if SCREENSHOTS:
            tab.page.screenshot(path=Path(SCREENSHOTS, f"{name}-{width}-{scheme}.png"), full_page=not within)
        found += [f"{name}, {width} {scheme}: {fault}" for fault in tab.faults(within)]
    return found


def pages_of(world):
    for name, arguments in routes().items():
        if name == "party" or not (world.ruleset == "darkmaster" or name in DIFFER_BY_RULESET):
            continue
        [address] = addresses(name, arguments, {key: [value] for key, value in world.shown.items()})
        response = world.gm.client.get(address := f"{address}?q=wound")
        if response.status_code == 200 and not response.streaming and b"<main" in response.content:
            yield name, address
    if world.ruleset == "darkmaster":
        entry, herb = Entry.objects.get(name="Eelbank Ferry"), Herb.objects.get(name="Šalvěj")
        full = {"entry": path_of(entry), "herb": path_of(herb), "history": history_of(herb)}
        for name, path in (full | {"search": "search/?q=ferry"}).items():
            yield f"full-{name}", world.gm.url + path
        yield "missing", "/nowhere/"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_page_fits_and_axe_finds_nothing(open_tab, ruleset):
    world, _ = world_with_secrets(ruleset)
    tab, found = open_tab(world.gm, "bin/"), []
    for name, address in pages_of(world):
        tab.page.goto(address)
        found += faults(tab, f"{ruleset}-{name}")
    tab = open_tab(world.player)
    found += faults(tab, f"{ruleset}-players-table")
    tab.page.goto(f"{world.player.url}pack/")
    found += faults(tab, f"{ruleset}-players-pack")
    assert not found, "\n".join(found)


def test_the_pages_before_signing_in_fit_and_axe_finds_nothing(open_tab):
    world, tab, found = World("darkmaster"), open_tab(), []
    links = {"sign_in": "/sign-in/", "forgotten": "/password/forgotten/", "spent_link": "/join/?key=spent"}
    links |= {"join": world.invitation.get_absolute_url(), "password": world.player.member.user.reset_link()}
    for name, address in links.items():
        tab.page.goto(address)
        found += faults(tab, f"visitor-{name}")
    assert not found, "\n".join(found)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_dialog_fits_and_axe_finds_nothing(open_tab, ruleset):
    world = World(ruleset)
    # Axe reads the whole page behind a dialog, so that is a short one.
    tab, found = open_tab(world.gm, "bin/"), []
    for slug, links in world.forms(world.gm):
        kind = actions_of(ruleset)[slug]
        if ruleset != "darkmaster" and kind is actions_of("darkmaster").get(slug) and not kind.rolls:
            continue
        address = f"{world.gm.url}do/{slug}/?{as_posted(links).urlencode()}"
        if kind.full_page:
            tab.page.goto(address)
        else:
            assert tab.page.evaluate(OPEN_DIALOG, address), slug
        found += faults(tab, f"{ruleset}-do-{slug}", None if kind.full_page else "#dialog")
        if kind.full_page:
            tab.page.goto(f"{world.gm.url}bin/")
    assert not found, "\n".join(found)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_sheet_prints_on_one_page_in_any_font(open_tab, ruleset):
    world = World(ruleset)
    notes = "She keeps a careful list of every ford and ferry on the road. " * 25
    Character.objects.update(notes=notes)
    page = open_tab(world.player, f"characters/{world.shown['character_id']}/").page
    # Spaced monospace is wider than any font that a machine could fall back on.
    for font, style in {"own": {}, "wide": {"fontFamily": "monospace", "letterSpacing": ".05em"}}.items():
        restyle = "(all, style) => all.forEach(one => Object.assign(one.style, style))"
        page.locator("main *").evaluate_all(restyle, style)
        for paper in ("A4", "Letter"):
            path = SCREENSHOTS and Path(SCREENSHOTS, f"{ruleset}-{paper}-{font}.pdf")
            pages = len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper, path=path)))
            assert pages == 1, f"{paper} in the {font} font"


SPOIL = """([html, css]) => {
  document.querySelector("main").insertAdjacentHTML("beforeend", html);
  document.adoptedStyleSheets = [new CSSStyleSheet()];
  document.adoptedStyleSheets[0].replaceSync(css);
}"""
DARK, WIDE = "@media (prefers-color-scheme: dark)", "@media (min-width: 1000px)"
SPOILT = [
    ("360 light: scrolls sideways", "", "h1 { min-width: 500px }"),
    ("360 light: color-contrast", "", "h1 { color: #eee }"),
    ("1280 dark: color-contrast", "", DARK + "{ h1 { color: #333 } }"),
    ("1280 dark: color-contrast", "", DARK + "{ h1 { opacity: .1 } }"),
    ("360 light: button-name", "<button></button>", ""),
    ("1280 dark: button-name", "<button><i>Go</i></button>", WIDE + "{ i { display: none } }"),
    (
        "1280 dark: link-in-text-block",
        '<p>Read more about it <a href="/">here</a>.</p>',
        WIDE + "{ p a { text-decoration: none } }",
    ),
]


def test_a_fault_is_found_after_its_like_has_passed(open_tab, gm):
    tab = open_tab(gm, "bin/")
    assert not faults(tab, "bin")
    for fault, html, css in SPOILT:
        tab.page.reload()
        tab.page.evaluate(SPOIL, [html, css])
        assert fault in " ".join(faults(tab, "spoilt")), css
