"""The ways in which GMs mark a secret. "Shut" is the secret, and "Open" and "Too" are not."""

from random import Random

import pytest

from campaign.archive.obsidian.note import VaultNote
from campaign.journal.markup import Surroundings, Text
from campaign.journal.models import Entry
from tests.archive.test_notes import bring
from tests.pictures.files import picture_bytes

PARTS = [
    *(f"> [!{mark}\n> Shut." for mark in ("DM]", "gm_note]+", "Spoiler]-", "hidden]", "info|gm]", "dmOnly]")),
    *(f">[!warning]- {title}\n>Shut." for title in ("DM's eyes only", "**Secrets**", "Not for players")),
    *(f"> [!{mark}\n> Shut." for mark in ("lock]", "Locked]- Cellar", "info|padlock]", "key]", "KEY]- Door")),
    "> [!tip] Hidden door\n> Shut.",
    "**Hidden treasure:** Shut.",
    "> [!secret]\n> One\nShut, lazily.",
    "> [!secret] Title\nShut, lazily.",
    "> [!secret]\n> One\n%% aside %%\n> Shut.",
    "> [!secret]\n> ```\n> Shut\n> ```",
    "1. Item\n\t- Item\n\t\t> [!gm]\n\t\t> Shut.",
    "```ad-secret\nShut.\n```",
    "````ad-note\n```ad-info\ntitle: GM notes\nShut.\n```\n````",
    "```gm\nShut.\n```",
    *(
        f"{heading}\nShut.\n### Deeper\nShut.\n## Next"
        for heading in (
            "## DM notes",
            "## 🔒 Secrets & Clues",
            "## **For the Game Master**",
            "## Motives (hidden)",
            *("## Hidden treasure", "## 3. Hidden Door", "**Hidden loot**", "## Undiscovered rooms"),
            *("## Versteckter Schatz", "## Trésor caché", "## Tesoro oculto"),
            "## Plot %%secret%%",
            "## What the players don't know",
            "## Behind the screen",
            "## Keeper's notes",
            "## Notes for me",
            *("## The twist", "## What they don't know", "## Unrevealed facts", "## Keep hidden"),
            *("## G.M. Notes", "## Judge only", "## Narrator's notes", "## Loremaster notes"),
            "GM only\n---",
            "**GM Notes**",
            "##GM notes",
            "##\xa0Her dark secret",
            "Secrets:",
        )
    ),
    "## GM\nOne\n\nShut\n---\nShut\n> ## Quoted\n\n```\n## Code\n```\nShut\n## Next",
    "%%^Date:1719%%\nShut.\n%%^Campaign:a%%\nx\n%%^End%%\nShut.\n%%^End%%",
    "%% GM start %%\nShut.\n\n%% GM end %%",
    "%%GMSTART%%\nShut.\n%%GMEND%%",
    "%% player-exclude start %%\nShut.\n%% player-exclude end %%",
    "%%secret%% Shut. %%/secret%%",
    "<!-- BEGIN DM ONLY -->\nShut.\n<!-- END DM ONLY -->",
    "%% start secret %%\nShut.\n%% end %%",
    "%%\n```\n%%\n\n%%Shut.%%",
    "Shut. %%gm only%%",
    '<section class="secret" id="a"><section>x</section>\n\nShut.</section>',
    '<span style="display: none">Shut.</span>',
    "<details>\n<summary>DM notes</summary>\n\nShut.\n</details>",
    ":::secret\nShut.\n:::",
    "[secret]Shut.[/secret]",
    "He is ||Shut||.",
    *("[//]: # (Shut.\nShut.)", "[comment]: <> (Shut.)", '[note]: # "Shut."', "He is kind.{>>Shut.<<}"),
    *(f"{head}\n\n    Shut.\n\n    Shut." for head in ('!!! warning "GM notes"', "??? secret")),
    "**True identity:** Shut.",
    "**GM note:** Shut.\nShut.",
    "> *DM:* Shut.",
    "secret:: Shut",
    "Kind. (DM note: Shut.)",
    "SECRET Shut.",
    "- Age: 3\n- **Secret**: one\n  - Shut\n- Too",
    "| a | b |\n|-|-|\n| Secret | Shut |\n| Age | Too |",
    "| Who | GM notes |\n|-|-|\n| Odo | Shut |",
    *("🤫 Shut.", "Shut 🔐", "- 🙈 Shut", "> [!🤫]\n> Shut.", "> [!note] 🤫\n> Shut.", "> [!shh]\n> Shut."),
    *("## 🤫\nShut.\n## Next", "🤫\n\nShut.\n## Next", ":shushing_face: Shut.", "🤫:: Shut"),
    *("{{secret|Shut {{b|x}} Shut.}}", "{{ GM note: Shut. }}", "{{note,secret\nOne\n\nShut.\n}}"),
    *(
        "\\secret{Shut.}",
        "@Secret[a1]{Shut.}",
        "/* Shut. */",
        "{/* Shut. */}",
        "{# Shut. #}",
        "{{!-- Shut. --}}",
    ),
    *(
        "He is || Shut ||.",
        ">! Shut.",
        "Secret! Shut.",
        "GM ONLY Shut.",
        "Secret -> Shut.",
        "- Secretly Shut.",
    ),
    *(
        f"<span {how}>Shut.</span>"
        for how in ('data-visibility="gm"', 'data-visibility="none"', 'title="DM"')
    ),
    "<details><summary>Click to reveal</summary>Shut.</details>",
    *('![Map](Shut.png "GM only")', "![The secret way](Shut.png)", "![[Shut.png|For the DM|200]]"),
    *(
        "![[Shut_GM.png]]",
        "[[Shut.png|GM version]]",
        '<img alt="Spoiler" src="Shut.png">',
        "![Shut (DM)][map]",
    ),
    *("![[Shut.png]]\n*The secret way in*", "![](Shut.png)\n\n<small>GM's map</small>"),
    '<figure><img src="Shut.png">\n<figcaption>GM only</figcaption></figure>',
    '[Odo](Odo.md "Secret: Shut")',
    *(
        "![[Shut.png]]\nSecret map",
        "<p data-gm-only>Shut.</p>",
        "<p><b>GM note</b> Shut.</p>",
        "{secret|Shut}",
    ),
    *("For the GM, Shut.", "Shut - secret", "```\nGM note: Shut.\n```", "[^1]: GM note: Shut."),
    *("**Cache\u0301:** Shut.", "CACHE: Shut.", "## Secret Cache\nShut.\n## Next", '"Shut." - secret'),
    "## Was die Spieler nicht wissen\nShut.\n## Next",
    *(
        habit.format(mark)
        for mark in (
            *(
                "Geheimnisse",
                "Meisterinformationen",
                "Nur für den Meister",
                "SL-Notizen",
                "Nicht für Spieler",
            ),
            *("Réservé au MJ", "Notes du maître de jeu", "Caché", "Solo para el máster", "Notas del DJ"),
            *("Note del Master", "Nascosto", "Apenas para o mestre", "Segredo", "Spelleider", "Geheimen"),
            *("Tylko dla MG", "Tajemnica", "Для мастера", "Тайна", "Заметки ГМа", "Hemligt", "Spelledaren"),
            *("Kun for spilleder", "Hemmeligheter", "Salaisuus", "Vain pelinjohtajalle", "Leyndarmál"),
        )
        for habit in ("## {}\nShut.\n## Next", "> [!info] {}\n> Shut.", "**{}:** Shut.")
    ),
]
PROPERTIES = [
    *("publish: no", "dg-publish: false", "Published: 'False'", "share: false", "public: false"),
    *("draft: true", "noPublish: true", "excludePublish: [all]", "player_visible: false", "revealed: no"),
    *("gm-only: true", "secret: yes", "is_private: 1", "hidden: true", "audience: [DM]", "access: GM"),
    *("visibility: Admins", "visibility: chosen", "status: secret", "tags: [npc, dm-only]"),
    *("tags: status/secret", "sharing:\n  publish: false", "a: b: c", "tags: [open", "title: GM notes"),
    *("geheim: ja", "öffentlich: nein", "Sichtbarkeit: SL", "publicar: não", "секрет: да", "tags: [🤫]"),
    *("secret: ✅", "public: ❌", "icon: 🔒", "ownership:\n  default: 0"),
    *("status: WIP", "tags: [draft]", "tags: status/wip", "bozza: sì"),
]
WHOLE = [
    *(f"---\n{line}\n---\nShut." for line in PROPERTIES),
    "\n\n---\npublish: false\n---\nShut.",
    "---\npublish: false\nShut.",
    *("+++\nprivate = true\n+++\nShut.", '{\n"publish": false\n}\nShut.'),
    *("{% if gm %}Shut.{% endif %}", "{% comment %}Shut.{% endcomment %}", "[section:secret]Shut.[/section]"),
    *("{{secret}}\nShut.", "{{#if gm}}Shut.{{/if}}", "{{< spoiler >}}Shut.", "{{secret|start}}Shut."),
    *("{{Person\n|name=Odo\n|secret=Shut\n}}", "{{secret|Shut.", "[Shut.]{.secret}", "Shut.\n{: .gm-only}"),
    *("[spoiler=Odo][b]Shut.[/b][/spoiler]", "[h2]Secrets[/h2]\nShut.", "#🤫\n\n# Head\nShut."),
    *("Diese Seite ist nicht für die Spieler. Shut.", "Эта страница только для ГМа. Shut."),
    *("Shut. // secret", "Kind. //GM Shut.", "@@secret One.\n\nShut.@@", "@gm Shut.", "/w gm Shut."),
    *("++hidden Shut++", "$$secret Shut$$", "!secret Shut.", "Shut. #draft", "[!lock]\nShut."),
    "Shut. #gm-only",
    "#secret\n\n# Head\nShut.",
    "Shut.\n\npublish:: false",
    "Shut.\n\n- **Private:** Yes",
    "Shut.\n\n| Visibility | GM |\n|-|-|",
    "> [!warning] DM only\n\nShut.",
    "> [!danger] Spoilers\n> This page gives it all away.\n\nShut.",
    "**GM only**\n\n## Head\nShut.",
    "Everything below is for the GM only.\n\nShut.",
    "%% secret %%\nShut.",
    "Shut.\n%%^End%%",
    "[!secret]\nShut.",
    ">" * 200 + " [!secret]\nShut.",
]


@pytest.mark.parametrize("part", PARTS)
def test_a_secret_part_goes_to_the_gm_and_the_rest_stays(part):
    note = VaultNote("Mill.md", f"Open.\n\n{part}\n\nToo.")
    assert "Shut" not in note.text and "Shut" in str(note.asides) and not note.doubts
    assert note.text.startswith("Open.") and note.text.count("Too") == part.count("Too") + 1


@pytest.mark.parametrize(
    "line", ["secret: Shut", "gm_notes: [Shut]", "job: a %%Shut%%", "stats:\n  dm: Shut"]
)
def test_a_secret_property_goes_to_the_gm(line):
    note = VaultNote("Odo.md", f"---\n{line}\nage: 3\n---\nOpen.")
    assert (note.properties, note.doubts) == ({"age": ["3"]}, []) and "Shut" in str(note.asides)


@pytest.mark.parametrize("written", WHOLE, ids=lambda written: written[:40])
def test_a_note_that_looks_secret_or_is_unclear_is_the_gms(written):
    assert VaultNote("Mill.md", written).doubts


@pytest.mark.parametrize(
    "path",
    [
        "_GM/a",
        "World/99 - Secrets/Fen/a",
        "zz_Private/a",
        "DM_Only/a",
        "GMNotes/a",
        "Spoilers/a",
        "Odo (DM)",
        "Meister/a",
        *("Drafts/a", "World/_drafts/a", "99 WIP/a", "Entwürfe/a", "Odo (draft)", "Odo.draft"),
        *("Odo.private", "Odo_hidden"),
    ],
)
def test_so_is_one_that_is_filed_as_secret(path):
    assert VaultNote(f"{path}.md", "Shut.").doubts


@pytest.mark.parametrize(
    "name", ["The Hidden Den", "Hidden Keep", "the_hidden_valley", "Draft horses", "Lock"]
)
def test_an_ordinary_name_hides_nothing(name):
    note = VaultNote(f"{name}/{name}.md", f"# {name}\n**{name}** is open.\n\n## The {name}\nOpen.")
    assert (note.doubts, note.asides) == ([], [])


@pytest.mark.parametrize(
    "written",
    [
        "Open to Ann / GM, at gm@example.org, for $5 or +2. Public/private. // Open\n\n**Locked:** yes",
        "---\npublish: true\nsecret: false\nrank: Private\naccess: by boat\nplayers: [Ann]\n---\nOpen.",
        "---\naudience: [gm, players]\npublished: 2024-01-02\ndraft: false\n---\nOpen.",
        "[Open][top]\n\n[top]: #Open\n\n!!! tip\n    Open.\n\n{% include map %}\n## A twist of rope\nOpen.",
        "## The Secretary\nOpen.\n## Private rooms\nOpen.\n## The lighthouse keeper\nOpen.",
        "He keeps a secret, and the DM laughed.\n\nVisibility: poor\n\n[[Secret door]] Open.",
        "## The Master\nOpen.\n## Der Geheimrat\nOpen.\n## Sekretarz\nOpen.\n\n**Master:** Open.",
        '![[Hidden Valley.png|Open]]\n*Open.*\n\n![Open](a.png "A map") {{date}} {{b|Open}} art/*.png and */',
        '"Psst! Open."\n\n> *“Secrets, my friend, cost money.” Open.*',
        "> [!key-points] The Hidden Den\n> Open.\n\n> [!info] Lock\n> Open.\n\n## Key\nOpen.",
        "## Cache\nOpen.\n\n- **Reserves:** Open.",
        "A night off for the party. Open.\n\nHide! Open.\n\n![[Odo.png]]\nOpen, but he keeps a secret.",
        "> [!note|no-title] Admiral\n> Open.\n\n```\n%% Open %%\n```\n| a || Open |\n|-|-|-|",
    ],
)
def test_ordinary_words_hide_nothing(written):
    note = VaultNote("Hidden Valley/Admin/Mill.md", written)
    assert (note.doubts, note.asides, note.text.count("Open")) == ([], [], written.count("Open"))


def test_no_jumble_of_marks_breaks_the_reader_or_uncovers_a_final_comment():
    dice = Random(1)
    scraps = [line for written in PARTS + WHOLE[:-1] for line in written.split("\n") if "`" not in line]
    scraps = [line for line in scraps if "%" not in line and "<" not in line] + ["- [ ] a", "<br>", "", "---"]
    for _ in range(300):
        lines = (dice.choice(["", "", "> ", "- ", "  ", "# "]) + dice.choice(scraps) for _ in range(8))
        note = VaultNote("Mill.md", "\n".join(lines) + "\n\n%%Ghoul%%")
        assert "Ghoul" not in Text(note.text).html(Surroundings({}, {}, "/"))


def test_a_footnote_goes_with_the_secret_that_points_to_it():
    text = "Open.[^1]\n\n> [!secret]\n> A spy.[^2]\n\n[^2]: Shut.\nShut.\n\n    Shut.\n[^1]: Too.\n\nLast."
    note = VaultNote("Mill.md", text)
    assert (note.text.split(), str(note.asides).count("Shut")) == (["Open.(1)", "(1):", "Too.", "Last."], 3)


def test_a_picture_that_is_filed_as_secret_keeps_its_page_from_players(gm):
    notes = {"Inn.md": "![[a.png]]", "Mill.md": "![[b.png]]\n\n> [!gm]\n> ![[a.png]]"}
    bring(gm, notes | {"GM/a.png": picture_bytes(), "art/b.png": picture_bytes()}, shared="on")
    assert dict(Entry.objects.values_list("name", "visibility")) == {"Inn": "gm", "Mill": "everyone"}


def test_where_notes_are_published_one_by_one_the_others_are_the_gms(gm):
    bring(gm, {"Inn.md": "---\ndg-publish: true\n---\nOpen.", "Odo.md": "Shut."}, shared="on")
    assert dict(Entry.objects.values_list("name", "visibility")) == {"Inn": "everyone", "Odo": "gm"}
