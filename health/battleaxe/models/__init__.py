from health.battleaxe.models.chase import Chase, Runner
from health.battleaxe.models.hurt import Hurt
from health.battleaxe.models.patient import Patient

__all__ = ["Chase", "Hurt", "Patient", "Runner"]
