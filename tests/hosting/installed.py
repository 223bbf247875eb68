"""Installs Woundwort in each way that the docs name, and uses it from outside the checkout.

python -m tests.hosting.installed
"""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests.hosting.installation import ROOT, Installation, Visitor


def check(folder, command):
    site = Installation(folder, command=[command])
    # As a user would start it: the data goes to their own data directory.
    site.environment |= {"DATA_DIR": "", "HOME": str(folder), "XDG_DATA_HOME": ""}
    del site.environment["DJANGO_SETTINGS_MODULE"]
    printed = site.run("sample", "--user", "Ann")
    assert list(folder.glob("**/woundwort/woundwort.sqlite3")), "no database in the user's data directory"
    with site.serving():
        visitor = Visitor(site.port)
        visitor.set_password(printed)
        for path in ("", "characters/", "herbs/", "journal/", "members/"):
            page = visitor.get(f"/c/{printed.split()[-1]}/{path}")
            assert page.status == 200, (path, page.status, site.log)
            assert {asset.status for asset in visitor.assets(page)} == {200}, path


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        venv.create(folder / "venv", with_pip=True)

        def pip(*arguments):
            subprocess.run([folder / "venv/bin/pip", "--quiet", *arguments], check=True, cwd=folder)

        pip("wheel", "--no-deps", ROOT)
        sources = {"the wheel": next(folder.glob("*.whl")), "the folder": ROOT}
        if (ROOT / ".git").exists():
            sources["the last commit"] = f"git+{ROOT.as_uri()}"
        for name, source in sources.items():
            pip("install", "--constraint", ROOT / "requirements.txt", source)
            check(folder / name, folder / "venv/bin/woundwort")
            pip("uninstall", "--yes", "woundwort")
            print(f"Installed from {name}, it serves its pages and static files.", file=sys.stderr)


if __name__ == "__main__":
    main()
