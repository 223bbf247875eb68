from django.urls import path

from health.darkmaster.afflictions import views

urlpatterns = [
    path("afflictions/", views.afflictions, name="afflictions"),
    path("afflictions/reading/", views.reading, name="affliction_reading"),
]
