from characters.models.character import Character
from characters.models.pack import Counter, Item

__all__ = ["Character", "Counter", "Item"]
