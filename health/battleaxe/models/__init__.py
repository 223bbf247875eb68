from health.battleaxe.models.chase import Chase, Runner
from health.battleaxe.models.creature import Creature
from health.battleaxe.models.hurt import Hurt
from health.battleaxe.models.mark import BodyMark
from health.battleaxe.models.patient import Patient

__all__ = ["BodyMark", "Chase", "Creature", "Hurt", "Patient", "Runner"]
