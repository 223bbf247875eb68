import os
import tempfile

# Tests never touch a real installation's folder. It is removed when the run ends.
_folder = tempfile.TemporaryDirectory(prefix="woundwort-tests-")
os.environ["DATA_DIR"] = _folder.name

from campaign.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
