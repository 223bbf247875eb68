"""A few made-up entries and pages, for the sample campaign of any ruleset."""

from typing import Any

from django.utils import timezone

from campaign.journal.markup import wiki_link
from campaign.journal.saving import create_entry, save
from campaign.journal.secrets.secret_boxes import reveal, secrets_in
from campaign.journal.story.recaps import Recap, latest_night
from campaign.models import Member
from campaign.play.script import Script
from campaign.time.clock import DAY

FERRY = """\
A rope ferry, a smokehouse and nine roofs, where the road gives up and the reeds begin.
[[Mother Teasel]] keeps the only dry beds.

## Prices

| What | Coppers |
| --- | ---: |
| The crossing | 2 |
| A bed and eel broth | 5 |
| Clean linen for bandages | 1 |

Nobody here will speak of [[the Drowned Bell]]."""

TEASEL_SECRETS = """\
> [!secret] No herbwife born
> She was a smuggler once, and knows every channel in the reeds.

She pays a toll to [[The Lantern Man]], and hates herself for it.

> [!secret] The ferryman's widow
> Her husband rang the bell on the night that it sank. She still has its clapper, under the hearthstone."""

BELL = """\
[[Mother Teasel]] wants the bell out of the water before the autumn floods bury it.

- [x] Hear her story
- [ ] Borrow a flat boat at [[Eelbank Ferry]]
- [ ] Find where the chapel stood
- [ ] Raise the bell without ringing it"""


def _quests(script: Script, gm: Member) -> None:
    secret = "If it rings, [[The Lantern Man]] comes at once."
    bell = create_entry(gm, "Raise the bell", BELL, kind="quest", gm_notes=secret)
    last_day = gm.campaign.calendar.date(gm.campaign.clock + 9 * DAY)
    script.edit("set_deadline", page=bell.pk, **last_day._asdict())
    steps = "- [x] Buy linen at [[Eelbank Ferry]]\n- [x] Keep it dry over the water"
    linen = create_entry(gm, "Linen for the road", steps, kind="quest")
    script.do("settle_quest", page=linen.pk, status="done")


def write(script: Script, **signal: Any) -> None:
    gm = Member.objects.select_related("campaign").get(pk=script.member.pk)
    heroes = [wiki_link(one.name) for one in script.party.characters if not (one.foe or one.hidden)]
    create_entry(gm, "Eelbank Ferry", FERRY, ["on the road"], kind="place", pinned=True)
    teasel = create_entry(
        gm,
        "The Herbwife",
        "She dries [[Šalvěj]] from every rafter of her inn at [[Eelbank Ferry]].",
        ["on the road", "healers"],
        kind="person",
        gm_notes=TEASEL_SECRETS,
    )
    lantern = (
        "He walks the reeds at dusk, and counts who crosses at [[Eelbank Ferry]]. He wants [[Moonwort]]."
    )
    create_entry(gm, "The Lantern Man", lantern, ["plots"], kind="person", visibility="gm")
    ideas = "- Rain, and the ferry rope frays.\n- [[Mother Teasel]] asks a favour."
    create_entry(gm, "Ideas for next time", ideas, visibility="private")

    _quests(script, gm)
    recap = Recap(gm, latest_night(gm))
    setting_out = (
        f"We crossed at [[Eelbank Ferry]] in thin rain. {heroes[-1]} bought linen, and "
        "[[The Herbwife|the old woman]] showed us how to know [[Šalvěj]] by its smell.\n\n"
        "> Pick it dry, and never by lantern light."
    )
    create_entry(gm, "Over the water", setting_out, ["on the road"], at=recap.begins)
    # The entry above still links to her after this.
    about = f"{teasel.text}\n\nShe took a liking to {heroes[0]}, and trades one herb for one good story."
    save(teasel, gm, {"name": "Mother Teasel", "text": about})
    first, *_ = secrets_in(teasel.gm_notes)
    known, notes = reveal(about, teasel.gm_notes, first)
    save(teasel, gm, {"text": known, "gm_notes": notes}).reveals.create(number=1)
    text, secrets = recap.texts()
    create_entry(
        gm, recap.title, text, ["recap"], at=recap.ends, played_on=timezone.localdate(), gm_notes=secrets
    )
