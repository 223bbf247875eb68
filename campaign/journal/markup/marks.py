"""The words of which marks are made, by language. Each is a pattern, in which _ is a space.

gm, secret    a mark wherever they stand in a label
hidden        a mark on their own; among other words they are ordinary, as in Private Odo
unseen        the same, as in Hidden Valley; but also a mark at either end of a heading in a vault
title         a name for the GM only beside one of `notes`, `only` or `for`
small         adds nothing to a mark
before        nor does this, unless it comes last, as in Hidden Keep and The Hidden Den
draft         says of a whole note that it is not ready to be read
shown         a property that hides its note by saying `no`
know          what `players` do not, as in "Was die Spieler nicht wissen"
"""

from campaign.words import fold

SIGNS = "🔒🔐🔏🤫🤐🙈㊙"
SIGNS_BY_NAME = (":lock:", ":shushing_face:", ":zipper_mouth_face:", ":see_no_evil:")
WORDS = {
    "English": {
        "gm": "gms? dms? [gd]_m (game|dungeon)_?masters?",
        "secret": "secrets? spoilers? sh{2,5} ps{2,5}t",
        "unseen": "hidden unrevealed undiscovered",
        "hidden": "hide private confidential classified restricted unpublished nopublish noshare "
        "excluded? redacted referees? keepers? storytellers? loremasters? prep",
        "title": "judge narrator warden master marshal director seneschal st mc",
        "notes": "notes? info(s|rma[a-z]+)?",
        "players": "players? pcs party",
        "only": "only",
        "for": "for",
        "before": "keep top",
        "small": "s z+ an? the my me from of to and is eyes stuff section text content block facts? "
        "details? lore plots? plans? agendas? motives? motivations? truths? goals? identity history "
        "background backstory knowledge files? pages? folder session campaign start begin "
        "alert warning [0-9]+",
        "draft": "drafts? wip work_in_progress",
        "shown": "publish(ed|able)? public shared? visible show revealed known discovered",
        "yes": "true yes y on 1 x",
        "no": "no not never not_yet",
    },
    "German": {
        "gm": "spiel(leit|meist)[a-z]+",
        "secret": "geheim(e[mnrs]?|nis(se)?|wissen)?",
        "unseen": "(versteckt|verborgen)(e[rs]?)?",
        "hidden": "sl privat(es?)? vertraulich(es?)?",
        "title": "meister(in)? erzähler(in)?",
        "notes": "notiz(en)? wissen hinweise?",
        "players": "spieler(innen|n)?",
        "only": "nur",
        "for": "für fuer",
        "before": "de[mnrs] die das streng",
        "draft": "entwurf entwürfe",
        "shown": "(ver)?öffentlich(en|t)? sichtbar(keit)?",
        "yes": "ja wahr",
        "no": "nein nicht",
        "know": "wissen",
    },
    "French": {
        "gm": "mj mdj (maîtres?|meneur|meneuse)_d[eu]_(jeu|donjon)",
        "secret": "secrètes?",
        "unseen": "cachée?s?",
        "hidden": "md privée?s? confidentiel(le)?s? réservée?s?",
        "title": "maître meneur gardien conteur",
        "players": "joueu(r|se)s? pjs?",
        "only": "seulement uniquement",
        "for": "pour aux?",
        "before": "l[ae]? les d[eu]?",
        "draft": "brouillons?",
        "shown": "publi(é|er|que) visibilité",
        "yes": "oui vrai",
        "no": "non ne pas interdit",
        "know": "savent",
    },
    "Spanish": {
        "gm": "directora?_del?_juego",
        "secret": "secret[oa]s?",
        "unseen": "(ocult|escondid)[oa]s?",
        "hidden": "dj (privad|reservad)[oa]s? confidencial",
        "title": "narradora? guardián",
        "notes": "notas?",
        "players": "jugador[ae]s",
        "only": "solo solamente",
        "for": "para",
        "before": "el los del",
        "draft": "borrador(es)?",
        "shown": "públic[oa] publica(r|do) visibilidad",
        "yes": "sí",
        "know": "saben",
    },
    "Italian": {
        "secret": "segret[oiae]",
        "unseen": "nascost[oiae]",
        "hidden": "(privat|riservat)[oiae]",
        "title": "narratore custode",
        "notes": "appunti",
        "players": "giocatori",
        "for": "per",
        "before": "il? gli",
        "draft": "bozz[ae]",
        "know": "sanno",
        "shown": "pubblic(o|a|ato) visibil(e|ità)",
    },
    "Portuguese": {
        "gm": "mestre_d[eo]_jogo",
        "secret": "segredos? sigilos[oa]",
        "title": "mestre",
        "notes": "anotações",
        "players": "jogador[ae]s",
        "only": "só apenas somente",
        "before": "os? do",
        "draft": "rascunhos?",
        "shown": "visível visibilidade",
        "yes": "sim",
        "no": "não",
        "know": "sabem",
    },
    "Dutch": {
        "gm": "spel(leid|meest)ers?",
        "secret": "geheimen",
        "hidden": "vertrouwelijk",
        "title": "verteller",
        "notes": "notities? aantekeningen",
        "players": "spelers",
        "only": "alleen",
        "for": "voor",
        "shown": "openbaar publiceren zichtbaar(heid)?",
        "no": "nee niet",
        "know": "weten",
    },
    "Polish": {
        "gm": "mistrz[a-z]*_(gry|podziemi)",
        "secret": "sekret(y|n[aey])? tajemnic[ae] tajn[aey] spojlery?",
        "unseen": "ukryt[aey]",
        "hidden": "mg (prywatn|poufn)[aey]",
        "title": "mistrza? prowadząc(y|ego)",
        "notes": "notatk[ai]",
        "players": "gracz[ey]",
        "only": "tylko",
        "for": "dla",
        "shown": "publiczn[aey] publikuj widoczn([aey]|ość)",
        "yes": "tak",
        "no": "nie",
        "know": "wiedzą",
    },
    "Russian": {
        "gm": "[гд]м(а|у)? (гейм|данжен)_?мастер[а-я]* мастер[а-я]*_(игры|подземелий)",
        "secret": "секрет(ы|н[а-я]+)? тайн(а|ы|ое?|ая|ы[ей]) спойлеры?",
        "unseen": "скрыт[а-я]*",
        "hidden": "(приватн|конфиденциальн)[а-я]*",
        "title": "мастер(а|у|ские|ская)? ведущ(ий|его)",
        "notes": "заметк[аи] информация",
        "players": "игрок(ов|ам|и)",
        "only": "только",
        "for": "для",
        "draft": "черновики?",
        "shown": "о?публикова(ть|но) публичн[а-я]+ видимость",
        "yes": "да",
        "no": "не нет",
        "know": "знают",
    },
    "Swedish, Danish and Norwegian": {
        "gm": "sp[ei]ll?e?(led[ae]r|leiar|mester)[a-z]*",
        "secret": "hem(me)?lig([aet]|he[dt](e[nr])?)?",
        "unseen": "dol[dt]a? gömt skjulte?",
        "hidden": "fortroligt?",
        "notes": "anteckningar not(at)?er",
        "players": "spelar(e|na) spiller(e|ne)",
        "only": "endast bara kun bare",
        "for": "till?",
        "shown": "offentligt? publi[cs]er[ae]r? synlig(t|he[dt])?",
        "no": "nej nei inte ej ikke",
        "know": "ve[dt]",
    },
    "Finnish and Icelandic": {
        "gm": "pelinjohtaj[a-z]+ (spuna|leik)(meistar|stjór)[a-z]+",
        "secret": "salai(nen|set|sia|sta|suus|suudet|suuksia) leyndarmál leynileg(t|ur)?",
        "unseen": "piilotettu falið",
        "hidden": "yksityinen",
        "notes": "muistiinpanot",
        "players": "pelaajille leikmenn",
        "only": "vain aðeins",
        "for": "fyrir",
        "shown": "julkinen julkaise",
        "yes": "kyllä",
        "no": "ei ekki",
    },
}


def any_of(*kinds: str) -> str:
    """A pattern for the folded words of those kinds, in any language."""
    found = (word for row in WORDS.values() for kind in kinds for word in row.get(kind, "").split())
    return f"(?:{fold('|'.join(found)).replace('_', ' ').replace('(', '(?:')})"
