"""One Markdown file of a vault, taken apart into what players may read and what they may not."""

import re
from pathlib import PurePosixPath

from django.utils.text import slugify

from campaign.archive.obsidian import audience, plugins
from campaign.archive.obsidian.comments import take_comments
from campaign.archive.obsidian.pictures import take_pictures
from campaign.archive.obsidian.secrets import doubts_about, take_footnotes, take_secrets
from campaign.archive.obsidian.source import Aside, Source, blocks, front_matter, lines_of
from campaign.forms.text import one_line
from campaign.journal.markup import labels
from campaign.journal.markup.properties import Properties, read_properties
from campaign.journal.models import Entry
from campaign.models.folded import key_of

# Properties that tell Obsidian or a publisher how to treat the file, and tell a reader nothing.
_SETTINGS = re.compile(
    r"css ?class(?:es)?|obsidian .*|dg .*|publish|share|draft|visibility|audience|"
    r"permalink|banner [xy]|excalidraw .*"
)


class VaultNote:
    def __init__(self, path: str, written: str, root: str = "") -> None:
        self.name = PurePosixPath(path).stem
        self.tags: list[str] = []
        self.aliases: list[str] = []
        self.properties: Properties = {}
        self.kind = self.visibility = ""
        self.is_published = False
        self._source = source = Source(written.lstrip("\n\ufeff"))
        # Why all of it is for the GM, and what of it is otherwise.
        self.doubts, self.asides = source.doubts, source.asides

        self.doubts += audience.doubts_from_path(path, root)
        file_name = self.name
        self._take_properties()
        self.doubts += audience.doubts_from_names(file_name, self.name)
        self.doubts += audience.doubts_from_tags(self.tags)
        self.doubts += audience.doubts_from_fields(source.text)
        plugins.open_admonitions(source)
        take_comments(source)
        plugins.take_queries(source, self.name, self.properties)
        self._take_title()
        take_secrets(source)
        take_pictures(source)
        take_footnotes(source)
        self.doubts += doubts_about(source)
        self.text = plugins.plainly(source.text).strip("\n").rstrip()

    def _take_properties(self) -> None:
        source = self._source
        start = source.text.lstrip()
        if re.match(r'\+\+\+ *\n|(?:;;;|\{)\s*"[^"\n]+" *:', start):
            self.doubts.append("Its properties are not valid YAML, so they may hide it.")
        if not start.startswith("---"):
            return
        front = front_matter(start)
        properties = read_properties(front.content) if front else None
        if properties is None:
            # Otherwise it is a rule, and then some words.
            if ":" in (front.content if front else "".join(start.split("\n")[1:2])):
                self.doubts.append("Its properties are not valid YAML, so they may hide it.")
            if not (front and self.doubts):
                return
            source.set_aside(Aside.SECRET, f"```yaml\n{front.content}\n```")
        elif not front or (not properties and front.content.strip()):
            return
        source.text = start
        source.replace_lines([(lines_of(front), [])])
        for name, values in (properties or {}).items():
            self._read_property(name, values)

    def _read_property(self, name: str, values: list[str]) -> None:
        key, lines = labels.words(name), [line for line in map(one_line, values) if line]
        # Those within another come as "name: value".
        inner = [(key, [value]) for key, _, value in (line.partition(": ") for line in lines) if value]
        if audience.hides_note(name, values) or any(audience.hides_note(*one, False) for one in inner):
            self.doubts.append("A property says that it is not for players.")
        if key in ("publish", "dg publish", "quartz publish", "share"):
            self.is_published |= "".join(lines).casefold() in ("true", "yes")
        if key == "visibility":
            self.visibility = "".join(lines).casefold()
        if key in ("kind", "type"):
            self.kind = "".join(lines)
        if key in ("tags", "tag"):
            # One line of tags is parted by commas or, if it has none, by spaces.
            self.tags += lines[0].split() if len(lines) == 1 and "," not in lines[0] else lines
        elif key in ("aliases", "alias"):
            self.aliases += [one.strip() for one in lines[0].split(",")] if len(lines) == 1 else lines
        elif key == "title":
            self.name = lines[0] if lines and not re.search(r"<%|\[\[", lines[0]) else self.name
        elif key == "kind" and self.kind in Entry.Kind.values:
            return
        elif values and not _SETTINGS.fullmatch(key):
            self._keep_property(name, values, any(labels.looks_secret(one) for one, _ in inner))

    def _keep_property(self, name: str, values: list[str], holds_secret: bool) -> None:
        """A value may hold the same marks as the text does."""
        value = Source(", ".join(values))
        take_comments(value)
        if not labels.is_bare_mark(value.text):
            take_secrets(value)
        take_pictures(value)
        if (
            holds_secret
            or value.asides
            or labels.looks_secret(name)
            or re.match(r"(?i)(true|real)[\W_]", name)
        ):
            if value.text.lower() not in ("false", "no", "none"):
                self._source.set_aside(Aside.SECRET, f"{name}: {', '.join(values)}")
        else:
            self.properties[name] = values

    def _take_title(self) -> None:
        """A first heading that only repeats the name goes."""
        tokens = blocks(self._source.text) if "#" in self._source.text else []
        place = next(
            (n for n, one in enumerate(tokens) if one.type == "heading_open" and not one.level), None
        )
        if place is None or tokens[place].tag != "h1":
            return
        heading = tokens[place + 1].content
        # Kanka calls the file of Odo odo_101.
        if re.fullmatch(rf"{re.escape(slugify(heading))}_\d+", self.name):
            self.name = heading
        if key_of(heading.strip("*_")) == key_of(self.name):
            self._source.replace_lines([(lines_of(tokens[place]), [])])
