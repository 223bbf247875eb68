"""The `woundwort` command, which is also manage.py and ./run."""

import gc
import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import cast

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, get_commands
from django.db import DatabaseError, OperationalError

from campaign.config.environment import make_data_dir

# Every other command is refused where there is no installation.
MAY_BEGIN_ONE = {"sample", "restore", "migrate", "makemigrations"}
NEED_NONE = {"check", "bench", "import_herbs"}
INSUFFICIENT_PRIVILEGE = "42501"
USAGE = """\
woundwort                       serve this machine
woundwort --lan                 serve the local network too
woundwort sample --user NAME    make a sample campaign for that account
woundwort reset_link NAME       print a one-time link to set a password
woundwort backup FILE           copy everything to one file, while people play
woundwort restore FILE          bring a backup back, keeping what it replaces
woundwort import_herbs FILE     add a CSV file's herbs, with --campaign ID
woundwort help [COMMAND]        list every command, or explain one

In a checkout, ./run takes the same arguments, and also test and bench.
Settings come from the environment: PORT, DATA_DIR, PUBLIC_URL, DATABASE_URL, EMAIL_URL, DAILY_BACKUPS."""


def main() -> None:
    arguments = sys.argv[1:]
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
    # A name may have letters that the terminal's encoding lacks, as in a pipe on Windows.
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    try:
        match arguments:
            case [] | ["--lan"]:
                _serve(lan=bool(arguments))
            case ["--help" | "-h"]:
                print(USAGE)
            case ["test", *_]:
                raise CommandError("The tests come with the source. In a checkout, use ./run test.")
            case [option, *_] if option.startswith("-"):
                raise CommandError(f"There is no such option: {' '.join(arguments)}\n\n{USAGE}")
            case _:
                _command(arguments)
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"The database could not be used: {error}")
    except DatabaseError as error:
        if refusal := _lack_of_privilege(error):
            sys.exit(f"PostgreSQL says “{refusal}”: make the user in DATABASE_URL the database’s owner.")
        # Its subclasses are faults in the program, which need their traceback.
        if type(error) is not DatabaseError:
            raise
        sys.exit(f"The database is damaged: {error}. Bring back a backup with the restore command.")


def _lack_of_privilege(error: BaseException | None) -> str:
    while error and getattr(error, "sqlstate", None) != INSUFFICIENT_PRIVILEGE:
        error = error.__context__
    return str(error or "").partition("\n")[0]


def _command(arguments: list[str]) -> None:
    # Django's own commands make the SQLite file if they find none, and it will hold password hashes.
    os.umask(0o077)
    only_asks = arguments[0] in NEED_NONE or arguments[-1] in ("--help", "-h")
    if arguments[0] in MAY_BEGIN_ONE and not only_asks:
        make_data_dir()
    django.setup()
    if arguments[0] in get_commands().keys() - MAY_BEGIN_ONE and not only_asks:
        import_module("campaign.hosting.upgrade").require_installation()
    execute_from_command_line(["woundwort", *arguments])
    # Or Python would spend a quarter of a short command's time on collecting garbage as it exits.
    gc.freeze()


def _serve(lan: bool) -> None:
    make_data_dir()
    # Through the environment, because on Windows and macOS each worker reads the settings anew.
    os.environ["WOUNDWORT_SERVING"] = "lan" if lan else "local"
    django.setup()
    import_module("campaign.hosting.server").serve()
