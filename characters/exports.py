from campaign.archive.tables import Table, every_row, register
from characters.models import Character, Counter, Item

register(
    Table(
        Character,
        # Without its figures a foe is only a name, which the chronicle already has.
        for_players=lambda rows, member: Character.objects.visible_to(member).filter(foe=False),
        gm_fields=("gm_notes",),
    ),
    Table(Item, for_players=every_row),
    Table(Counter, for_players=every_row),
)
