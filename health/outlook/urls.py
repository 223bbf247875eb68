from django.urls import path

from health.outlook import views

urlpatterns = [
    path("outlook/", views.outlook, name="outlook"),
    path("outlook/estimate/", views.outlook, {"with_estimates": True}, name="estimate"),
    path("outlook/needs/", views.needs, name="needs"),
    path("outlook/preview/<slug:slug>/", views.preview, name="preview"),
]
