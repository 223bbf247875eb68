from health.models.ahead import Reminder, Unfinished
from health.models.effect import Effect
from health.models.patient import Patient, Upcoming, patient_of

__all__ = ["Effect", "Patient", "Reminder", "Unfinished", "Upcoming", "patient_of"]
