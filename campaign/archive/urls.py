from django.urls import include, path

from campaign.archive import views
from campaign.archive.obsidian import sharing

urlpatterns = [
    path("import/", views.import_page, name="import_campaign"),
    path("c/<int:campaign_id>/export/", views.export_page, name="export"),
    path("c/<int:campaign_id>/export/zip/", views.download, name="export_zip"),
    path("c/<int:campaign_id>/export/only-me/", views.own_entries, name="bring_own_entries"),
    path("c/<int:campaign_id>/bring-notes/", views.notes, name="bring_notes"),
    path("c/<int:campaign_id>/several-pages/", sharing.several_pages, name="several_pages"),
    path("c/<int:campaign_id>/delete/", views.delete, name="delete_campaign"),
    path("c/<int:campaign_id>/bring-back/", views.bring_back, name="bring_back_campaign"),
    path("c/<int:campaign_id>/", include("herbarium.lists.urls")),
]
