"""What the journal's migrations did to a database of the first release, for its exports."""

from collections import defaultdict
from typing import Any

from campaign.archive.rows import Rows
from campaign.journal.secrets.stored_boxes import TEXTS, put_boxes_away
from campaign.models.folded import key_of
from campaign.time.calendar import Calendar

TABLES = {"entry": "journal.entry", "herb": "herbarium.herb", "character": "characters.character"}


def upgrade_journal(rows: Rows) -> None:
    _write_dates_out(rows)
    _keep_earlier_names(rows)
    _put_boxes_away(rows)


def _write_dates_out(rows: Rows) -> None:
    """Journal entries had only a moment of the clock, which the calendar named."""
    campaign = rows["campaign.campaign"][0]
    calendar = Calendar.stored(campaign["months"], campaign["first_year"], campaign["first_day"])

    def written(at: int | None) -> str:
        return "" if at is None else calendar.write(calendar.date(at))

    for entry in rows.changing("journal.entry"):
        entry["game_date"] = written(entry["at"])
    for revision in rows.changing("journal.revision"):
        if "at" in revision["values"]:
            revision["values"]["game_date"] = written(revision["values"].pop("at"))


def _keep_earlier_names(rows: Rows) -> None:
    """Revisions hold the names that renames and merges replaced, each with who could read it."""
    of_herb = {topic["herb"]: topic["id"] for topic in rows["journal.topic"] if topic["herb"]}
    chosen = defaultdict(set)
    for seat in rows["journal.revision_chosen"]:
        chosen[seat["revision"]].add(seat["member"])
    aliases: dict[tuple[int, str, str], dict[str, Any]] = {}
    seats: set[tuple[int, int]] = set()
    for revision in rows["journal.revision"]:
        topic, visibility = rows["journal.topic"][revision["topic"] - 1], revision["visibility"]
        if revision["secret"] or not (name := revision["values"].get("name")):
            continue
        key = "herb" if topic["herb"] else "entry"
        number, row = topic["id"], rows[TABLES[key]][topic[key] - 1]
        if heir := of_herb.get(row.get("merged_into")):
            number, visibility = heir, "gm" if row["hidden"] else visibility
            row = rows[TABLES[key]][row["merged_into"] - 1]
        if key_of(name) not in ("", key_of(row["name"])):
            fresh = {"id": len(aliases) + 1, "topic": number, "name": name, "visibility": visibility}
            alias = aliases.setdefault((number, key_of(name), visibility), fresh)
            seats |= {(alias["id"], member) for member in chosen[revision["id"]]}
    rows.put("journal.alias", aliases.values())
    numbered = enumerate(sorted(seats), 1)
    rows.put("journal.alias_chosen", ({"id": n, "alias": one, "member": seat} for n, (one, seat) in numbered))


def _put_boxes_away(rows: Rows) -> None:
    """The import indexes the texts afterwards."""
    players = {member["id"] for member in rows["campaign.member"] if not member["is_gm"]}
    revisions, places = rows["journal.revision"], defaultdict(list)
    for place, revision in enumerate(revisions):
        places[revision["topic"]].append(place)
    for key, field in TEXTS.items():
        topics = {topic[key]: topic["id"] for topic in rows["journal.topic"]}
        for row in rows.changing(TABLES[key]):
            if "gm_notes" not in row:
                continue  # A player's export has no such notes, and its boxes were theirs to read.
            own = places[topics.get(row["id"])]
            history = [dict(revisions[place]) for place in own]
            put_boxes_away(field, row, history, players)
            for place, revision in zip(own, history, strict=True):
                if revision != revisions[place]:
                    revisions[place] = revision
