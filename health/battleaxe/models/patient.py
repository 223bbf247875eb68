from health.battleaxe.models.walker import Walker


class Patient(Walker):
    """A Battle-axe character: the rules of all its bases."""
