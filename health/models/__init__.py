from campaign.play.discovery import discover
from health.models.asked_roll import AskedRoll
from health.models.effect import Effect
from health.models.encounter import Encounter
from health.models.fight import Fight, Mark
from health.models.patient import Patient, Upcoming, patient_of
from health.models.reminder import Reminder
from health.models.unfinished import Unfinished

__all__ = [
    "AskedRoll",
    "Effect",
    "Encounter",
    "Fight",
    "Mark",
    "Patient",
    "Reminder",
    "Unfinished",
    "Upcoming",
    "patient_of",
]

# The road's models pass time, so they lie above these.
discover("health", "models")
