"""Installs Woundwort from a download and from git, and uses it from outside the checkout.

python -m tests.hosting.installed
"""

import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from packaging.version import Version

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
        source, python = folder / "source", folder / "venv/bin/python"

        def run(*command):
            return subprocess.run(command, check=True, cwd=source, text=True, stdout=subprocess.PIPE).stdout

        def commit():
            author = ["-c", "user.name=Tests", "-c", "user.email=tests@example.org"]
            run("git", *author, "commit", "--quiet", "--allow-empty", "--no-gpg-sign", "--message", "Change")

        def install(*arguments):
            """Returns the version that is then installed."""
            options = ["--quiet", "--no-compile", "--constraint", ROOT / "requirements.txt"]
            run(sys.executable, "-m", "pip", "--python", python, "install", *options, *arguments)
            return Version(run(python, "-c", "import importlib.metadata as m; print(m.version('woundwort'))"))

        shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist"))
        venv.create(folder / "venv", symlinks=True)
        # Every way of installing builds the same wheel, so only the last is served.
        versions = [install(source)]
        run("git", "init", "--quiet")
        run("git", "add", "--all")
        for _ in range(2):
            commit()
            versions.append(install("--upgrade", f"git+{source.as_uri()}"))
        assert Version("0.1.0") < versions[0] < versions[1] < versions[2], versions
        shutil.rmtree(source)
        check(folder / "home", folder / "venv/bin/woundwort")
        print("It installs with and without git, upgrades with each commit, and serves.", file=sys.stderr)


if __name__ == "__main__":
    main()
