from health.darkmaster.models.affliction import Affliction
from health.darkmaster.models.bout import Bout, CureAttempt
from health.darkmaster.models.injury import HealerBar, Injury
from health.darkmaster.models.patient import Patient
from health.darkmaster.models.wound import Wound

__all__ = ["Affliction", "Bout", "CureAttempt", "HealerBar", "Injury", "Patient", "Wound"]
