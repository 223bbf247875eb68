from characters.models.character import Character
from characters.models.pack import Counter, Item, SharedItem

__all__ = ["Character", "Counter", "Item", "SharedItem"]
