from characters.models.character import Character
from characters.models.pack import Counter, Item, SharedItem
from characters.models.portrait import FormerPortrait

__all__ = ["Character", "Counter", "FormerPortrait", "Item", "SharedItem"]
