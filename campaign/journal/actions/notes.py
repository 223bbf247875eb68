"""A note in the chronicle."""

from campaign.dice import Dice
from campaign.forms.fields import Name, flag
from campaign.journal.rendering import Written, any_player, sources_for
from campaign.lines import LineKind
from campaign.play.action import Action, register

LONGEST_NOTE = 500

NOTE = LineKind("note", "{text}", story="note")


@register
class Note(Action):
    slug = "note"
    title = "Note"
    button = "Add it"
    gm_fields = ("secret",)

    text = Name(label="What happened", max_length=LONGEST_NOTE)
    secret = flag("GM only")

    def perform(self, dice: Dice) -> None:
        text, secret = self.cleaned_data["text"], self.cleaned_data.get("secret", False)
        if self.member.is_gm and not secret:
            # As on a page, a link with words of its own does not give a secret's name away.
            [veiled] = sources_for(any_player(self.party.campaign), [Written(None, text)])
            text = self.party.secret(text, veiled.text) if veiled.covers else text
        self.party.log.tell(NOTE, text=text, secret=secret)
