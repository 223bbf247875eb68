"""./run, with a stand-in for Python that only records how it was called."""

import os
import shutil
import subprocess

import pytest

from tests.hosting.installation import ROOT

PYTHON = """#!/bin/sh
case "$*" in
    --version) echo "Python 3.$MINOR.0" ;;
    -c*) [ "$MINOR" -ge 11 ] ;;
    "-I -c import pip") [ -e "${0%/bin/*}/3.$MINOR" ] ;;
    "-m venv"*) rm -rf "$4" && mkdir -p "$4/bin" && cp "$0" "$4/bin/python" && touch "$4/3.$MINOR" ;;
    *) echo "$*" >> "$CALLS" ;;
esac
"""


@pytest.fixture
def checkout(tmp_path):
    folder, tools = tmp_path / "a checkout", tmp_path / "bin"
    folder.mkdir()
    tools.mkdir()
    for name in ("run", "requirements.txt", "requirements-dev.txt"):
        shutil.copy(ROOT / name, folder)
    for name in ("cmp", "cp", "dirname", "mkdir", "rm", "touch"):
        (tools / name).symlink_to(shutil.which(name))
    (tools / "python3").write_text(PYTHON)
    (tools / "python3").chmod(0o755)
    return folder


def run(checkout, *arguments, minor=11):
    calls = checkout.parent / "calls"
    calls.write_text("")
    environment = {"PATH": os.fspath(checkout.parent / "bin"), "CALLS": calls, "MINOR": str(minor)}
    done = subprocess.run(
        [checkout / "run", *arguments], env=environment, cwd=checkout.parent, capture_output=True, text=True
    )
    return done.stderr if done.returncode else calls.read_text()


def test_it_installs_only_when_the_requirements_have_changed(checkout):
    assert "pip install" in run(checkout)
    assert run(checkout, "backup", "here") == f"{checkout}/manage.py backup here\n"
    (checkout / "requirements.txt").write_text("django==5.2.99\n")
    assert "pip install" in run(checkout)


def test_it_installs_again_when_python_has_changed_version(checkout):
    run(checkout, minor=11)
    assert "pip install" in run(checkout, minor=13)
    assert "pip install" not in run(checkout, minor=13)


def test_tests_run_from_any_folder_with_the_projects_configuration(checkout):
    calls = run(checkout, "test", "-m", "cases", "--cases", "/elsewhere")
    assert "requirements-dev.txt" in calls
    assert f"-m pytest -c {checkout}/pyproject.toml" in calls and calls.endswith("--cases /elsewhere\n")


def test_an_old_python_is_named(checkout):
    assert "needs Python 3.11 or newer, and found Python 3.9.0" in run(checkout, minor=9)


def test_a_name_that_the_terminal_cannot_show_is_printed_escaped(install):
    site = install(PYTHONIOENCODING="ascii")
    assert "\\u0158eb" in site.run("import_herbs", ROOT / "tests/herbarium/herbs.csv", "--dry-run")
