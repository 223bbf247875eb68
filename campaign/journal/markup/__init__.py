"""Markdown as Obsidian writes it: properties, callouts, tasks, tables, [[links]] and ![[pictures]]."""

from campaign.journal.markup.text import Text
from campaign.journal.markup.wiki import Surroundings, Wiki, wiki_link

__all__ = ["Surroundings", "Text", "Wiki", "wiki_link"]
