from importlib import import_module

import pytest
import yaml


def pytest_generate_tests(metafunc):
    folder = metafunc.config.getoption("cases")
    files = sorted(folder.glob("*.yaml"))
    if not files:
        raise pytest.UsageError(f"There are no *.yaml files in {folder}.")
    cases = [case for file in files for case in yaml.load(file.read_bytes(), yaml.CSafeLoader)]
    metafunc.parametrize("case", cases, ids=[case["case"] for case in cases])


@pytest.mark.cases
def test_case(db, case, monkeypatch):
    # A case reads the first roll, which a long span would tell together with its like.
    monkeypatch.setattr("campaign.play.brevity.MANY_LINES", 10**6)
    import_module(f"tests.cases.{case['ruleset']}").Game(case).play(case["steps"])
