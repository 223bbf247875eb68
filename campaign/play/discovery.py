from importlib import import_module
from pathlib import Path


def discover(app: str, name: str) -> None:
    """Import the modules called `name`, or in a package of that name, of an app and of its subjects.

    A subject is any folder of the app that is not an app itself.
    """
    root = Path(import_module(app).__path__[0])
    subjects = sorted(one for one in root.iterdir() if one.is_dir() and not (one / "apps.py").exists())
    for folder in (root, *subjects):
        for file in (*folder.glob(f"{name}.py"), *sorted(folder.glob(f"{name}/[a-z]*.py"))):
            import_module(".".join([app, *file.relative_to(root).with_suffix("").parts]))
