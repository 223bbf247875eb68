"""What only Obsidian or one of its plug-ins could draw, made plain or set aside."""

import re
import textwrap
from collections.abc import Iterator

from campaign.archive.obsidian.source import CODE_SPAN, Aside, Source, Span, blocks, lines_of, outside_code
from campaign.journal.markup.properties import Properties

_QUERY = re.compile(
    r"(?:dataview|datacore|meta-bind|templater|aat-|calendarium|obsidian-)[\w-]*|query|base|tasks|button|"
    r"leaflet|zoommap|statblock|encounter(?:-table)?|chronos|timeline(?:-\w+)?|tracker|chart|toc|"
    r"table-of-contents|folder-overview|compressed-json|js-engine|custom-frames"
)
_INLINE = re.compile(CODE_SPAN)
_INLINE_QUERY = re.compile(r"\$=.+|= ?[\w\[(\"].*|(?:INPUT|VIEW|BUTTON)\[.*")
# The ids of blocks go, since links here lead to pages and headings.
_DIALECT = re.compile(
    rf"{CODE_SPAN}|\[\[[^\[\]\n]{{1,400}}+\]\]|\]\([^\s()]{{1,2000}}+\)|"
    r"(?<!=)==(?P<marked>[^\s=][^=\n]{0,400}+)(?<! )==|"
    r"\[\^(?P<footnote>[\w-]{1,40})\]|(?P<block>(?: |^)\^[a-zA-Z0-9-]{1,40}$)",
    re.MULTILINE,
)
_INDENTED = re.compile(
    r"^(?P<mark>!!!|\?\?\?\+?) +(?P<kind>[\w-]+)(?P<title>.*)(?P<body>(?:\n+(?: {4}|\t).*)+)", re.MULTILINE
)
MOST_NESTED = 5


def open_admonitions(source: Source) -> None:
    """```ad-kind is the older way to write a callout, and "!!! kind" is the way of MkDocs."""
    if _INDENTED.search(source.text):
        source.text = outside_code(_INDENTED, _as_callout, source.text)
    for _ in range(MOST_NESTED):
        if "ad-" in source.text:
            source.replace_lines(list(_admonitions(source.text)))


def _as_callout(found: re.Match[str]) -> str:
    fold, title = {"!!!": "", "???": "-", "???+": "+"}[found["mark"]], found["title"].strip(' "')
    body = textwrap.dedent(found["body"].lstrip("\n")).split("\n")
    return "\n> ".join([f"> [!{found['kind']}]{fold} {title}".rstrip(), *body]) + "\n"


def _admonitions(text: str) -> Iterator[tuple[Span, list[str]]]:
    lines = text.split("\n")
    for token in blocks(text):
        if token.type == "fence" and (info := token.info.strip()).startswith("ad-"):
            body, options = token.content.splitlines(), {}
            while body and (found := re.match(r"(title|collapse|icon|color):(.*)", body[0])):
                options[found[1]] = found[2].strip()
                del body[0]
            kind, _, title = info.removeprefix("ad-").partition(" ")
            fold = {"open": "+", "none": ""}.get(options.get("collapse", "none"), "-")
            start = lines[lines_of(token)[0]].partition(token.markup)[0]
            indent = re.sub(r"[^\s>]", " ", start)
            head = f"{start}> [!{kind}]{fold} {options.get('title', title)}".rstrip()
            yield lines_of(token), [head, *(f"{indent}> {line}" for line in body), indent.rstrip()]


def take_queries(source: Source, name: str, properties: Properties) -> None:
    """One that only asks for the note's name, or for one of these properties, is answered."""
    fences = (
        [token for token in blocks(source.text) if token.type == "fence"]
        if re.search("```|~~~", source.text)
        else []
    )
    queries = [one for one in fences if _QUERY.fullmatch(one.info.strip().lower().partition(" ")[0])]
    for one in queries:
        source.set_aside(Aside.QUERY, f"{one.markup}{one.info}\n{one.content}{one.markup}")
    source.replace_lines((lines_of(one), []) for one in queries)
    answers = {f"this.{key.lower()}": ", ".join(values) for key, values in properties.items()}
    answers |= {"this.file.name": name, "this.file.link": name, "this.title": name}

    def answer(found: re.Match[str]) -> str:
        code = found[0].strip("` ")
        if not _INLINE_QUERY.fullmatch(code):
            return found[0]
        if (asked := code.lstrip("= ").lower()) not in answers:
            source.set_aside(Aside.QUERY, found[0])
        return answers.get(asked, "")

    source.text = outside_code(_INLINE, answer, source.text)


def plainly(text: str) -> str:
    return outside_code(_DIALECT, _plain_mark, text)


def _plain_mark(found: re.Match[str]) -> str:
    if found["marked"]:
        return f"**{found['marked']}**"
    if found["footnote"]:
        # In square brackets, its text would be read as the address of a link.
        return f"({found['footnote']})"
    return "" if found["block"] else found[0]
