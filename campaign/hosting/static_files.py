from functools import cache
from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Remembers each address, since every page asks for some twenty."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.url = cache(super().url)
