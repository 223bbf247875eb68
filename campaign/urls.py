from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

from campaign.hosting.health import health
from campaign.views import act, changes, chronicle, correction, event_buttons, home, polling, rules

CAMPAIGN_APPS = ["characters", "herbarium", "health", "health.outlook"]

in_campaign: list[URLPattern | URLResolver] = [
    path("poll/", polling.poll, name="poll"),
    path("do/<slug:slug>/", act.act, name="act"),
    path("chronicle/", chronicle.chronicle, name="chronicle"),
    path("chronicle/<int:event_id>/", chronicle.event, name="event"),
    path("chronicle/<int:event_id>/undo/", event_buttons.undo, name="undo"),
    path("chronicle/<int:event_id>/redo/", event_buttons.redo, name="redo"),
    path("chronicle/<int:event_id>/choose/", event_buttons.choose, name="choose"),
    path("chronicle/<int:event_id>/correct/", correction.correct, name="correct"),
    path("changes/", changes.changes, name="changes"),
    path("rules/", rules.reference, name="reference"),
    path("settings/", home.settings, name="settings"),
    *(path("", include(f"{app}.urls")) for app in CAMPAIGN_APPS),
    *(path("", include(f"{app}.urls"), {"ruleset": app.rpartition(".")[2]}) for app in settings.RULESETS),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("health/", health, name="health"),
    path("new/", home.new_campaign, name="new_campaign"),
    path("sample/", home.sample, name="sample"),
    path("c/<int:campaign_id>/", include(in_campaign)),
    *(path("", include(f"campaign.{app}.urls")) for app in ["accounts", "pictures", "journal", "archive"]),
]
