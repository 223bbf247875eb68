from django.urls import path

from health import views

urlpatterns = [
    path("", views.table, name="table"),
    path("calendar/", views.calendar, name="calendar"),
]
