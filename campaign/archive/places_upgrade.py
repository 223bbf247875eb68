"""Format 1 kept foraging areas apart from the pages of places. Now each place has both."""

from typing import Any

from campaign.archive.rows import Row, Rows
from campaign.models.folded import key_of

TOPIC_LINKS = {"revision": "topic", "alias": "topic", "link": "source", "meaning": "topic", "figure": "topic"}


def join_areas_and_pages(rows: Rows) -> None:
    entries = rows["journal.entry"]
    free: dict[str, int] = {}
    for *_, name, first in sorted(_joinable(rows)):
        free.setdefault(name, first)
    pages, opened = {}, set()
    for area in rows.changing("herbarium.area"):
        number = None if area["binned"] else free.pop(key_of(area["name"]), None)
        if number:
            page = entries[number - 1]
            opened |= {number} if page["visibility"] == "gm" else set()
            entries[number - 1] = {**page, "kind": "place"}
            area["name"] = page["name"]
        elif not area["binned"]:
            number = len(entries) + 1
            entries.append({"id": number, "kind": "place", "name": area["name"]})
        pages[area["id"]] = area["page"] = number
    _add_areas(rows, set(pages.values()))
    _open_up(rows, opened)
    _join_topics(rows, pages)


def _joinable(rows: Rows) -> list[tuple[bool, bool, str, int]]:
    """Pages that everyone reads, or GMs alone. The first of a name in this order joins its area."""

    def is_gms_alone(page: Row) -> bool:
        by_gm = not page["author"] or rows["campaign.member"][page["author"] - 1]["is_gm"]
        return page["visibility"] == "gm" and by_gm and "gm_notes" in page

    return [
        (page["kind"] != "place", page["visibility"] != "everyone", key_of(page["name"]), page["id"])
        for page in rows["journal.entry"]
        if page["kind"] in ("place", "lore") and not page["binned"]
        if page["visibility"] == "everyone" or (page["kind"] == "place" and is_gms_alone(page))
    ]


def _add_areas(rows: Rows, joined: set[int | None]) -> None:
    areas = rows["herbarium.area"]
    for page in rows["journal.entry"]:
        if page["kind"] == "place" and page["id"] not in joined and page["visibility"] != "private":
            own = {
                "name": page["name"],
                "hidden": page["visibility"] != "everyone",
                "withdrawn": page["binned"],
            }
            areas.append({"id": len(areas) + 1, "position": len(areas), "page": page["id"], **own})


def _open_up(rows: Rows, opened: set[int]) -> None:
    """Players knew the area, so they get its page. All that was on the page goes to its GM-only notes."""
    topics = {topic["id"] for topic in rows["journal.topic"] if topic["entry"] in opened}
    tags = [tag for tag in rows["journal.tag"] if tag["entry"] in opened]
    kept = (tag for tag in rows["journal.tag"] if tag["entry"] not in opened)
    rows.put("journal.tag", ({**tag, "id": number} for number, tag in enumerate(kept, 1)))
    for number in opened:
        page = rows["journal.entry"][number - 1]
        tagged = ", ".join(tag["name"] for tag in tags if tag["entry"] == number)
        notes = "\n\n".join(filter(None, [page["text"], page["gm_notes"], tagged and f"Tags: {tagged}"]))
        shared = {"visibility": "everyone", "text": "", "gm_notes": notes, "pinned": False}
        rows["journal.entry"][number - 1] = {**page, **shared}
    for table, link in TOPIC_LINKS.items():
        for row in rows.changing(f"journal.{table}"):
            if row[link] in topics and table in ("link", "figure"):
                row["secret"] = True
            elif row[link] in topics and row.get("visibility") in ("everyone", "chosen"):
                row["visibility"] = "gm"


def _join_topics(rows: Rows, pages: dict[int, Any]) -> None:
    """What led to an area leads to its page. An area in the bin gets a page when it comes back."""
    of_page = {topic["entry"]: topic["id"] for topic in rows["journal.topic"] if topic["entry"]}
    kept: list[Row] = []
    numbers, joined = {}, {}
    for topic in map(dict, rows["journal.topic"]):
        if (area := topic.pop("area")) and (not pages[area] or pages[area] in of_page):
            joined[topic["id"]] = of_page.get(pages[area])
            continue
        numbers[topic["id"]] = len(kept) + 1
        kept.append(topic | {"id": len(kept) + 1} | ({"entry": pages[area]} if area else {}))
    rows.put("journal.topic", kept)
    numbers |= {old: numbers[new] for old, new in joined.items() if new}
    aliases = {}
    for table, link in TOPIC_LINKS.items():
        if (label := f"journal.{table}") in rows:
            if table == "alias":
                left = [row["id"] for row in rows[label] if row[link] in numbers]
                aliases = {old: new for new, old in enumerate(left, 1)}
            moved = ({**row, link: numbers[row[link]]} for row in rows[label] if row[link] in numbers)
            rows.put(label, (row | {"id": number} for number, row in enumerate(moved, 1)))
    for seat in rows.changing("journal.alias_chosen"):
        seat["alias"] = aliases[seat["alias"]]
