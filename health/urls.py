from django.urls import path

from health import views
from health.fight.views import bestiary
from health.road.views import travel_plan

urlpatterns = [
    path("", views.table, name="table"),
    path("party/", views.table, {"with_hero": False}, name="party"),
    path("pack/", views.pack, name="pack"),
    path("calendar/", views.calendar, name="calendar"),
    path("travel/plan/", travel_plan, name="travel_plan"),
    path("bestiary/", bestiary, name="bestiary"),
]
