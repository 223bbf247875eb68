"""Loaded with -p. Given no path, pytest would search the working directory, wherever that is."""


def pytest_configure(config):
    if config.args_source == config.ArgsSource.INVOCATION_DIR:
        config.args = [str(config.rootpath / "tests")]
