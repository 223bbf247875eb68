"""Forms read and drawn over one party. A refused post would load the whole party twice for each."""

from django.http import Http404

from campaign.play.action import actions_of
from campaign.play.party import Party
from campaign.play.script import as_posted
from campaign.views.replies import dialog


class Dialogs:
    """For as long as the game stays as it is now."""

    def __init__(self, seat):
        self.request = seat.client.get(f"{seat.url}do/note/", headers={"HX-Request": "true"}).wsgi_request
        self.member = self.request.member
        self.party = Party.of(self.member)
        self.kinds = actions_of(self.member.campaign.ruleset_key)

    def opened(self, slug, links):
        return self.kinds[slug](self.party, self.member, asked=as_posted(links))

    def opens(self, slug, links):
        try:
            self.opened(slug, links)
        except Http404:
            return False
        return self.kinds[slug].allows(self.member)

    def sent(self, slug, values):
        return self.kinds[slug](self.party, self.member, as_posted(values))

    def drawn(self, form):
        return dialog(self.request, "campaign/action.html", {"form": form}).text
