from django.urls import path

from health.darkmaster.afflictions import views
from health.darkmaster.hero import wizard

urlpatterns = [
    path("hero/", wizard.make_hero, name="make_hero"),
    path("afflictions/", views.afflictions, name="afflictions"),
    path("afflictions/reading/", views.reading, name="affliction_reading"),
]
