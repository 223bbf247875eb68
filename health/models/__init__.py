from health.models.effect import Effect
from health.models.patient import Patient, Upcoming, patient_of

__all__ = ["Effect", "Patient", "Upcoming", "patient_of"]
