from campaign.archive.tables import Table, every_row, register
from campaign.journal.archived import GM_NOTES, TEXT
from characters.models import Character, Counter, Item

register(
    Table(
        Character,
        # Without its figures a foe is only a name, which the chronicle already has.
        for_players=lambda rows, member: Character.objects.visible_to(member).filter(foe=False),
        gm_fields=("gm_notes",),
        rules={"notes": TEXT, "gm_notes": GM_NOTES},
    ),
    Table(Item, for_players=every_row),
    Table(Counter, for_players=every_row),
)
