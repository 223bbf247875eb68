"""The chronicle's lines, retold as paragraphs."""
