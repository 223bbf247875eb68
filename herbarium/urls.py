from django.urls import path

from herbarium.maps import views as maps
from herbarium.views import areas, environments, guide, herbs

urlpatterns = [
    path("areas/", areas.areas, name="areas"),
    path("areas/<int:area_id>/", areas.area, name="area"),
    path("areas/<int:area_id>/map/", maps.map_page, name="map"),
    path("areas/<int:area_id>/map/edit/", maps.edit_map, name="edit_map"),
    path("areas/<int:area_id>/map/history/", maps.map_history, name="map_history"),
    path("herbs/", guide.guide, name="herbs"),
    path("herbs/here/", guide.guide, {"only_here": True}, name="here_now"),
    path("herbs/chart/", guide.chart, name="herb_chart"),
    path("herbs/booklet/", guide.booklet, name="booklet"),
    path("herbs/matching/", herbs.matching, name="matching_herbs"),
    path("herbs/new/", herbs.new_herb, name="new_herb"),
    path("herbs/<int:herb_id>/", herbs.herb, name="herb"),
    path("herbs/<int:herb_id>/drawing.svg", herbs.drawing, name="herb_drawing"),
    path("herbs/<int:herb_id>/edit/", herbs.edit_herb, name="edit_herb"),
    path("herbs/<int:herb_id>/reveal/", herbs.reveal, name="reveal_herb"),
    path("herbs/<int:herb_id>/merge/", herbs.merge, name="merge_herb"),
    path("environments/", environments.environments, name="environments"),
    path("environments/<int:environment_id>/", environments.environment, name="environment"),
]
