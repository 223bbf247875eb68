"""The first release left secret boxes in the open text. Its databases and exports are mended with this."""

from typing import Any

from campaign.journal.secrets.secret_boxes import move_to_notes, secret_boxes

# By the field of a topic that points to it: the field of each thing's open text.
TEXTS = {"entry": "text", "herb": "description", "character": "notes"}


def put_boxes_away(field: str, row: dict[str, Any], history: list[dict[str, Any]], players: set[int]) -> None:
    """Change a row's texts, and the `values` and `secret` of its revisions, which are oldest first.

    A box that one of `players` wrote stays, since they could not read it in the GM-only notes.
    """
    if row.get("visibility") == "private" and (not history or history[-1]["author"] in players):
        # Nobody could read the notes of a player's "only me" page.
        return
    writers: dict[tuple[str, str], int | None] = {}
    for revision in history:
        for box in secret_boxes(revision["values"][field]):
            writers.setdefault((box.title, box.body), revision["author"])
    theirs = {box for box, author in writers.items() if author in players}

    def mended(values: dict[str, Any]) -> dict[str, Any]:
        text, notes = move_to_notes(values[field], values.get("gm_notes", ""), theirs)
        return values if text == values[field] else values | {field: text, "gm_notes": notes}

    row.update(mended(row))
    before = None
    for revision in history:
        values = revision["values"] = mended(revision["values"])
        seen = (revision["visibility"], revision["picture"], values | {"gm_notes": ""})
        # A save that only changed a box would tell players that there is one.
        revision["secret"] |= bool(writers) and seen == before and revision["visibility"] != "chosen"
        before = seen
