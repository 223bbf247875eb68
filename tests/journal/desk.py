"""Filling in an editor as a browser would: every field that the page has, and no other."""

import re

from campaign.journal.models import Entry
from campaign.play.script import as_posted
from herbarium.models import Herb
from tests.seat import complaints


class Sheet:
    """An open editor. It stays as it was drawn, whatever others save meanwhile."""

    def __init__(self, seat, path, **query):
        self.seat, self.path = seat, path
        self.read(seat.get(path, **query))

    def read(self, response):
        self.response, self.form = response, response.context["form"]
        self.values = {field.name: field.value() for field in self.form if field.widget_type != "file"}

    def send(self, files=None, **changes):
        posted = as_posted(self.values | changes)
        data = {name: [re.sub("\r?\n", "\r\n", one) for one in values] for name, values in posted.lists()}
        response = self.seat.client.post(self.seat.url + self.path, data | (files or {}))
        if response.status_code == 200:
            self.read(response)
        return response

    def save(self, **changes):
        response = self.send(**changes)
        assert response.status_code == 302, complaints(response)
        return int(response.url.split("/")[-2])

    def refused(self, **changes):
        response = self.send(**changes)
        assert response.status_code == 200
        return complaints(response)


def path_of(row):
    return row.get_absolute_url().split("/", 3)[3]


def history_of(row):
    return f"texts/{row._meta.model_name}/{row.pk}/history/"


def press(seat, row, button, **values):
    return seat.send(f"texts/{row._meta.model_name}/{row.pk}/{button}/", **values)


def editor(seat, row):
    return Sheet(seat, path_of(row) + ("notes/" if row._meta.model_name == "character" else "edit/"))


def write(seat, name, text="", **fields):
    pk = Sheet(seat, "journal/new/").save(**{"kind": "lore", "name": name, "text": text} | fields)
    return Entry.objects.get(pk=pk)


def add_herb(seat, name, **fields):
    return Herb.objects.get(pk=Sheet(seat, "herbs/new/").save(**{"name": name, "kind": "clotting"} | fields))


def now(row):
    return type(row).objects.get(pk=row.pk)


def change(seat, row, **fields):
    editor(seat, row).save(**fields)
    return now(row)


def links_on(seat, row):
    """The label and address of each [[link]] that leads somewhere."""
    found = re.findall(r'<a class="wiki" href="([^"]+)"[^>]*>([^<]+)', seat.page(path_of(row)))
    return [(label, url) for url, label in found]


def backlinks_on(seat, row):
    section = seat.page(path_of(row)).partition("Mentioned in</h2>")[2].partition("</nav>")[0]
    return re.findall(r">([^<]+)</a>", section)


def found(seat, query):
    return [hit.title for hit in seat.get("search/", q=query).context["hits"]]
