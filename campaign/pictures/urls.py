from django.urls import path

from campaign.pictures.views import picture

PICTURE = "c/<int:campaign_id>/pictures/<int:picture_id>/"

urlpatterns = [
    path(PICTURE, picture, {"column": "data"}, name="picture"),
    path(f"{PICTURE}small/", picture, {"column": "thumbnail"}, name="thumbnail"),
]
