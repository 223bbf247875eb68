from django.urls import URLPattern, URLResolver, include, path

from campaign.journal.views import editing, entries, search, texts, view_as

of_a_text = [
    path("history/", texts.history, name="history"),
    path("history/<int:revision_id>/restore/", texts.restore, name="restore"),
    path("mentions/", texts.mentions, name="mentions"),
    path("reveal/", texts.reveal, name="reveal_notes"),
    path("bin/", texts.to_bin, name="to_bin"),
    path("unbin/", texts.from_bin, name="from_bin"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("journal/", entries.journal, name="journal"),
    path("journal/wiki/", entries.wiki, name="wiki"),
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
    path("search/", search.search, name="search"),
    path("suggest/", search.suggest, name="suggest"),
    path("view-as/", view_as.view_as_player, name="view_as"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(in_campaign))]
