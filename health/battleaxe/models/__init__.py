from health.battleaxe.models.chase import Chase, Runner
from health.battleaxe.models.creature import Creature
from health.battleaxe.models.hurt import Hurt
from health.battleaxe.models.mark import Mark
from health.battleaxe.models.patient import Patient

__all__ = ["Chase", "Creature", "Hurt", "Mark", "Patient", "Runner"]
