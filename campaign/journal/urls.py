from django.urls import URLPattern, URLResolver, include, path

from campaign.journal.views import (
    comments,
    editing,
    entries,
    links,
    search,
    secrets,
    showing,
    since,
    texts,
    view_as,
)

of_a_text = [
    path("history/", texts.history, name="history"),
    path("history/<int:revision_id>/restore/", texts.restore, name="restore"),
    path("mentions/", texts.mentions, name="mentions"),
    path("reveal/", secrets.reveal, name="reveal_notes"),
    path("show/", showing.show, name="show"),
    path("tick/", texts.tick, name="tick"),
    path("comment/", comments.comment, name="comment"),
    path("comment/delete/", comments.delete_comment, name="delete_comment"),
    path("bin/", texts.to_bin, name="to_bin"),
    path("unbin/", texts.from_bin, name="from_bin"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("journal/", entries.journal, name="journal"),
    path("journal/since/", since.since, name="since"),
    path("journal/wiki/", entries.wiki, name="wiki"),
    path("journal/quests/", entries.quests, name="quests"),
    path("journal/tags/", entries.tags, name="tags"),
    path("journal/timeline/", entries.timeline, name="timeline"),
    path("journal/new/", entries.new_entry, name="new_entry"),
    path("journal/recap/", entries.recap, name="recap"),
    path("journal/<int:entry_id>/", entries.entry, name="entry"),
    path("journal/<int:entry_id>/edit/", entries.edit_entry, name="edit_entry"),
    path("journal/<int:entry_id>/pin/", entries.pin, name="pin"),
    path("texts/<slug:key>/<int:row_id>/", include(of_a_text)),
    path("bin/", texts.bin_page, name="bin"),
    path("figures/", editing.add_figure, name="add_figure"),
    path("shown/", showing.shown, name="shown"),
    path("shown/stop/", showing.stop_showing, name="stop_showing"),
    path("follow/", links.follow, name="follow"),
    path("glance/", links.glance, name="glance"),
    path("search/", search.search, name="search"),
    path("suggest/", search.suggest, name="suggest"),
    path("view-as/", view_as.view_as_player, name="view_as"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(in_campaign))]
