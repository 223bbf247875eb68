from django.urls import path

from herbarium.views import areas

urlpatterns = [
    path("areas/", areas.areas, name="areas"),
    path("areas/<int:area_id>/", areas.area, name="area"),
]
