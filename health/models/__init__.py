from health.models.effect import Effect
from health.models.patient import Patient, Upcoming, patient_of
from health.models.reminder import Reminder, Unfinished

__all__ = ["Effect", "Patient", "Reminder", "Unfinished", "Upcoming", "patient_of"]
