from django.urls import path

from health import views
from health.fight.views import bestiary

urlpatterns = [
    path("", views.table, name="table"),
    path("calendar/", views.calendar, name="calendar"),
    path("bestiary/", bestiary, name="bestiary"),
]
