from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

from campaign.views import actions, chronicle, correcting, home, rules, trust, undoing

CAMPAIGN_APPS = ["characters", "herbarium", "health", "health.outlook", *settings.RULESETS]

in_campaign: list[URLPattern | URLResolver] = [
    path("poll/", chronicle.poll, name="poll"),
    path("do/<slug:slug>/", actions.act, name="act"),
    path("chronicle/", chronicle.chronicle, name="chronicle"),
    path("chronicle/<int:event_id>/undo/", undoing.undo, name="undo"),
    path("chronicle/<int:event_id>/redo/", undoing.redo, name="redo"),
    path("chronicle/<int:event_id>/choose/", undoing.choose, name="choose"),
    path("chronicle/<int:event_id>/correct/", correcting.correct, name="correct"),
    path("changes/", trust.changes, name="changes"),
    path("rules/", rules.reference, name="reference"),
    path("settings/", home.settings, name="settings"),
    *(path("", include(f"{app}.urls")) for app in CAMPAIGN_APPS),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("new/", home.new_campaign, name="new_campaign"),
    path("sample/", home.sample, name="sample"),
    path("c/<int:campaign_id>/", include(in_campaign)),
    *(path("", include(f"campaign.{app}.urls")) for app in ["accounts", "pictures", "journal", "archive"]),
]
