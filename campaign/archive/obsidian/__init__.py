"""Obsidian vaults and other folders of Markdown, in and out."""
