from django.urls import path

from health.darkmaster.afflictions import views
from health.darkmaster.fight.views import fight_table_csv, fight_tables, gear_tables
from health.darkmaster.hero import wizard

urlpatterns = [
    path("tables/", fight_tables, name="fight_tables"),
    path("tables/gear/", gear_tables, name="gear_tables"),
    path("tables/csv/", fight_table_csv, name="fight_table_csv"),
    path("hero/", wizard.make_hero, name="make_hero"),
    path("afflictions/", views.afflictions, name="afflictions"),
    path("afflictions/reading/", views.reading, name="affliction_reading"),
]
