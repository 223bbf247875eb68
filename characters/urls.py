from django.urls import path

from characters import notes, portraits, views

urlpatterns = [
    path("characters/", views.cast, name="cast"),
    path("characters/<int:character_id>/", views.sheet, name="sheet"),
    path("characters/<int:character_id>/hand-over/", views.hand_over, name="hand_over"),
    path("characters/<int:character_id>/notes/", notes.edit_notes, name="edit_notes"),
    path("characters/<int:character_id>/portrait/", portraits.portrait, name="portrait"),
    path("characters/<int:character_id>/emblem.svg", portraits.emblem_of, name="emblem"),
]
