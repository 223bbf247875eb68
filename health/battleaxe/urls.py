from django.urls import path

from health.battleaxe import views

urlpatterns = [path("chase/", views.chase, name="chase")]
