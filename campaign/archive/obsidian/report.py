"""What became of a vault, in groups by reason."""

from dataclasses import dataclass, field
from typing import NamedTuple

from campaign.journal.models import Entry


class ReportItem(NamedTuple):
    """A file or a page, and what is particular to it."""

    name: str
    detail: str = ""
    url: str = ""


class Groups(dict[str, list[ReportItem]]):
    def add(self, why: str, about: Entry | str, detail: str = "") -> None:
        url = about.get_absolute_url() if isinstance(about, Entry) else ""
        self.setdefault(why, []).append(ReportItem(str(about), detail, url))


@dataclass
class Report:
    pages: list[Entry] = field(default_factory=list)
    pictures: int = 0
    is_of_an_export: bool = False
    kept_secret: Groups = field(default_factory=Groups)
    left_out: Groups = field(default_factory=Groups)
    remarks: Groups = field(default_factory=Groups)

    @property
    def secret_pages(self) -> int:
        return sum(map(len, self.kept_secret.values()))
