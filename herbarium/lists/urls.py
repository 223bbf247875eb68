from django.urls import path

from herbarium.lists import views

urlpatterns = [
    path("herbs/list/", views.herb_list, name="herb_list"),
    path("herbs/csv/", views.herb_csv, name="herb_csv"),
]
