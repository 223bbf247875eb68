import os
import secrets
import tempfile

# Tests never touch a real installation's folder, database or mail. The folder is removed when the run ends.
_folder = tempfile.TemporaryDirectory(prefix="woundwort-tests-")
os.environ["DATA_DIR"] = _folder.name
os.environ["SECRET_KEY"] = secrets.token_urlsafe(48)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
for _name in ("PUBLIC_URL", "EMAIL_URL", "DAILY_BACKUPS", "BIND", "PORT", "WORKERS", "WOUNDWORT_DEBUG"):
    os.environ.pop(_name, None)

from campaign.settings import *  # noqa: E402, F403
from campaign.settings import DATA_DIR, DATABASES  # noqa: E402

# Browser tests sign in by setting this cookie.
SESSION_COOKIE_NAME = "sessionid"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or each test client would first list every static file.
WHITENOISE_AUTOREFRESH = True
STORAGES = {"staticfiles": {"BACKEND": "tests.static_files.StaticFiles"}}

if not os.environ["DATABASE_URL"]:
    # In memory, the live server's threads would share one connection, and so each other's transactions.
    DATABASES["default"]["NAME"] = str(DATA_DIR / "test.sqlite3")
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF; PRAGMA temp_store=MEMORY"
