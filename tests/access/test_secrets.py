"""A player fetches every address that the product has, and finds nothing that is the GM's."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import resolve

from campaign.journal.topic_types import TOPIC_TYPES
from campaign.models.rulesets import RULESETS
from campaign.play.action import actions_of
from campaign.play.script import as_posted
from tests.access.routes import addresses, routes
from tests.world import FIGURE, MARKER, WORDS, World, world_with_secrets

# These would end the walk.
LEAVING = ("sign_out", "leave", "delete_account")
SEARCHING = ("search", "suggest")
# Keys, tokens and ids are random or counted, and might happen to hold the figure.
OPAQUE = re.compile(r'(name="(key|csrfmiddlewaretoken)" value|id|href|action|hx-\w+)="[^"]*"')


def text_of(response):
    body = b"".join(response.streaming_content) if response.streaming else response.content
    if "zip" in response.get("Content-Type", ""):
        archive = ZipFile(BytesIO(body))
        body = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    return body.decode(errors="replace") + str(response.headers)


def leaks(response, text=None):
    """The text around each secret that the response shows. A download can be read only once."""
    text = text or text_of(response)
    found = re.findall(rf"(?is).{{0,80}}{MARKER}", text) if MARKER.lower() in text.lower() else []
    if "html" in response.get("Content-Type", ""):
        found += re.findall(rf"\b{FIGURE}\b.*", OPAQUE.sub("", response.text))
    return found


def addresses_of(name, arguments, values):
    if "key" not in arguments:
        return addresses(name, arguments, values)
    texts = [{"key": [key], "row_id": values[f"{key}_id"]} for key in TOPIC_TYPES]
    return [address for text in texts for address in addresses(name, arguments, values | text)]


def walk(world, seat, hidden):
    values = {name: [shown, *hidden.get(name, [])] for name, shown in world.shown.items()}
    values["slug"] = list(actions_of(world.ruleset))
    asked = {"q": MARKER[:4], "done": hidden["event_id"][0]}
    posts = []
    for name, arguments in routes().items():
        if name in LEAVING:
            continue
        about = [asked, {"q": "knows"}] if name in SEARCHING else [asked]
        if "slug" in arguments:
            about = [world.links | {"who": who} for who in values["character_id"]]
        for address in addresses_of(name, arguments, values):
            for query in about:
                response = seat.client.get(address, as_posted(query))
                yield address, response
                # These come before the query is read. An action's 404 may be about whom it names.
                if response.status_code in ((403, 405) if "slug" in arguments else (403, 404, 405)):
                    break
            posts.append((address, dict(as_posted(about[-1]).lists())))
    # These come last, since one may give away a character or bin a page that is still to be read.
    for address, data in posts:
        yield address, seat.client.post(address, data)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_address_shows_a_player_what_is_hidden(db, ruleset):
    world, hidden = world_with_secrets(ruleset)
    for name, ids in world.take_slips_back().items():
        hidden[name] += ids
    if ruleset == "darkmaster":
        world.poison_in_secret()
    responses = list(walk(world, world.player, hidden))
    texts = [(address, response, text_of(response)) for address, response in responses]
    assert not [(address, found) for address, response, text in texts if (found := leaks(response, text))]
    reached = {resolve(address).url_name for address, _, text in texts if WORDS in text}
    assert reached >= {
        "edit_entry",
        "edit_herb",
        "edit_notes",
        "history",
        "booklet",
        "herb_csv",
        "export_zip",
    }
    assert sum(response.status_code == 200 for _, response in responses) > 100


def test_the_same_pages_do_show_it_to_the_gm(db):
    world, _ = world_with_secrets("darkmaster")
    pages = [
        "",
        "chronicle/",
        "characters/",
        "herbs/",
        "journal/",
        "calendar/",
        "search/?q=zyzz",
        "do/damage/",
    ]
    assert [page for page in pages if not leaks(world.gm.client.get(world.gm.url + page))] == []
    assert not leaks(world.gm.get("herbs/booklet/")) and leaks(world.gm.get("herbs/booklet/", secrets=1))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_hidden_things_change_no_count_or_link_on_a_players_pages(db, ruleset):
    def pages():
        paths = [
            "characters/",
            "herbs/",
            "herbs/chart/",
            "journal/",
            "journal/wiki/",
            "journal/tags/",
            "bin/",
        ]
        paths += [f"journal/{world.shown['entry_id']}/", f"herbs/{world.shown['herb_id']}/"]
        mains = (world.player.page(path).partition("<main")[2].partition("</main>")[0] for path in paths)
        return [re.sub(r'value="[^"]*"', "", main) for main in mains]

    world = World(ruleset)
    # Opening a page takes its unread mark away.
    pages()
    before = pages()
    assert all(before)
    world.hide_things()
    assert pages() == before
