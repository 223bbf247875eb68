"""The databases' own indexes of every three letters in a row, by campaign. They only narrow a search.

They are made after migrating and not by a migration, since SQLite drops a table's triggers to alter it.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db import connection, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

# Each has the columns `campaign_id` and `folded`.
TABLES = ("campaign_line", "journal_passage", "journal_comment")
MOST_TRIGRAMS, LARGEST_BATCH = 24, 5000
# Three letters from Unicode's private area, which stand for a campaign.
_CAMPAIGN = "char(57344 + {0} % 4096, 57344 + {0} / 4096 % 4096, 57344)"
_TRIGRAMS = """
    CREATE OR REPLACE FUNCTION search_trigrams(campaign bigint, words text) RETURNS integer[]
    LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
        SELECT array_agg(DISTINCT (
            (campaign * 2654435761 + ascii(a) * 1048573::bigint + ascii(b) * 1021::bigint + ascii(c))
            % 2147483647
        )::integer)
        FROM string_to_array(words, NULL) letters, unnest(letters, letters[2:], letters[3:]) three(a, b, c)
        WHERE c IS NOT NULL AND ' ' NOT IN (a, b, c)
    $$
"""


def install(database: BaseDatabaseWrapper) -> None:
    """Index the tables that this version of the database has, unless they are indexed already."""
    with transaction.atomic(database.alias), database.cursor() as cursor:
        for table in sorted(set(TABLES) & set(database.introspection.table_names(cursor))):
            columns = {one.name for one in database.introspection.get_table_description(cursor, table)}
            if "campaign_id" not in columns:
                continue
            if database.vendor == "sqlite":
                _index_sqlite(cursor, table)
            elif "trigrams" not in columns:
                _index_postgresql(cursor, table)


def _index_sqlite(cursor: Any, table: str) -> None:
    index = f"search_{table}"
    cursor.execute("SELECT 1 FROM sqlite_master WHERE name = %s", [f"{index}_insert"])
    if cursor.fetchone():
        return
    new, old = (
        f"{row}.id, {_CAMPAIGN.format(f'{row}.campaign_id')} || {row}.folded" for row in ("new", "old")
    )
    add = f"INSERT INTO {index}(rowid, words) VALUES ({new});"
    drop = f"INSERT INTO {index}({index}, rowid, words) VALUES ('delete', {old});"
    options = "content='', detail=none, columnsize=0, tokenize='trigram case_sensitive 1'"
    for statement in (
        f"DROP TABLE IF EXISTS {index}",
        f"CREATE VIRTUAL TABLE {index} USING fts5(words, {options})",
        f"INSERT INTO {index}(rowid, words) SELECT {new} FROM {table} new",
        f"CREATE TRIGGER {index}_insert AFTER INSERT ON {table} BEGIN {add} END",
        f"CREATE TRIGGER {index}_delete AFTER DELETE ON {table} BEGIN {drop} END",
        f"CREATE TRIGGER {index}_update AFTER UPDATE OF folded, campaign_id ON {table} BEGIN {drop}{add} END",
    ):
        cursor.execute(statement)


def _index_postgresql(cursor: Any, table: str) -> None:
    """pg_trgm would need the right to create extensions, and leaves out other scripts in some locales."""
    made = "GENERATED ALWAYS AS (search_trigrams(campaign_id, folded)) STORED"
    cursor.execute(_TRIGRAMS)
    cursor.execute(f"ALTER TABLE {table} ADD trigrams integer[] {made}")
    # Every search reads through what is still pending, so that is kept small.
    cursor.execute(
        f"CREATE INDEX search_{table} ON {table} USING gin (trigrams) WITH (gin_pending_list_limit=256)"
    )


def _query(table: str, campaign_id: int, words: Sequence[str]) -> tuple[str, list[Any]]:
    threes = (word[start : start + 3] for word in words for start in range(len(word) - 2))
    trigrams = [one for one in dict.fromkeys(threes) if " " not in one][:MOST_TRIGRAMS]
    if trigrams and connection.vendor == "sqlite":
        quoted = "".join(' "{}"'.format(one.replace('"', '""')) for one in trigrams)
        own = _CAMPAIGN.replace("%", "%%").format("%s")
        match = f"search_{table} MATCH '\"' || {own} || '\"' || %s"
        sql = f"SELECT rowid FROM search_{table} WHERE {match} AND rowid < %s ORDER BY rowid DESC"
        return sql, [campaign_id, campaign_id, quoted]
    values: list[Any]
    if trigrams:
        test, values = "trigrams @> search_trigrams(%s, %s)", [campaign_id, " ".join(trigrams)]
    else:
        # SQLite's LIKE takes ten times as long.
        holds = "instr(folded, %s) > 0" if connection.vendor == "sqlite" else "strpos(folded, %s) > 0"
        test, values = " AND ".join([holds] * len(words)), list(words)
    sql = f"SELECT id FROM {table} WHERE campaign_id = %s AND {test} AND id < %s ORDER BY id DESC"
    return sql, [campaign_id, *values]


def candidates(model: Any, campaign_id: int, words: Sequence[str], wanted: int) -> Iterator[str]:
    """Ever larger batches of ids for `Among`, newest first: rows that may hold the words, secret or not."""
    (sql, values), before = (
        _query(model._meta.db_table, campaign_id, words),
        models.BigIntegerField.MAX_BIGINT,
    )
    while True:
        with connection.cursor() as cursor:
            cursor.execute(f"{sql} LIMIT {wanted:d}", [*values, before])
            ids = [pk for (pk,) in cursor.fetchall()]
        if ids:
            yield batch_of(ids)
        if len(ids) < wanted:
            return
        before, wanted = ids[-1], min(4 * wanted, LARGEST_BATCH)


def batch_of(ids: Sequence[int]) -> str:
    return ",".join(map(str, ids))


class Among(models.Func):
    """Whether a row's id is in a batch. That is one argument, so the SQL can be `prepared`."""

    output_field = models.BooleanField()
    template = "%(expressions)s, ',')::bigint[])"
    arg_joiner = " = ANY(string_to_array("

    def __init__(self, batch: str) -> None:
        super().__init__("pk", models.Value(batch))

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        joiner = " IN (SELECT value FROM json_each('[' || "
        return self.as_sql(compiler, connection, template="%(expressions)s || ']'))", arg_joiner=joiner)
