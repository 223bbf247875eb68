"""Every setting. docs/hosting.md explains those that come from the environment."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django
from csp.constants import NONE, SELF
from django.core.management.utils import get_random_secret_key

from campaign.config import cookies
from campaign.config import environment as env
from campaign.config.network import lan_addresses, local_host, machine_names

# The wheel carries templates and static files inside this package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
ASSETS = _package if (_package / "templates").is_dir() else _package.parent

DATA_DIR = env.data_dir()
# Commands such as help and check run where there is no installation, and so no key.
SECRET_KEY = env.known_secret_key(DATA_DIR) or get_random_secret_key()
# Not plain DEBUG, which many shells export for other programs.
DEBUG = env.text("WOUNDWORT_DEBUG") == "1"
DATABASES = {"default": env.database(DATA_DIR)}
DAILY_BACKUPS = env.number("DAILY_BACKUPS", default=7, least=0, most=1000)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Where the server listens, and the names that it answers to.
_serving = env.text("WOUNDWORT_SERVING")
LAN = _serving == "lan"
BIND = env.bind(default="0.0.0.0" if LAN else "127.0.0.1")
LAN_ADDRESSES = lan_addresses(BIND) if LAN else []
PORT = env.number("PORT", default=8000, most=env.LAST_PORT)
WORKERS = env.number("WORKERS", default=2, most=64)
PUBLIC_URL = env.public_url()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", local_host(BIND)]
if LAN:
    ALLOWED_HOSTS += [*LAN_ADDRESSES, *machine_names()]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).netloc.removesuffix(f":{urlsplit(PUBLIC_URL).port}"))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

# The server itself speaks plain HTTP, so an https address means that a proxy stands in front.
PROXIES = env.number("PROXIES", default=1, most=9) if PUBLIC_URL.startswith("https:") else 0
if PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These ask for HSTS on every subdomain, and for good. That is for the domain's owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

RULESETS = ["health.darkmaster", "health.battleaxe"]
# Django has template partials of its own from 6.0, which needs Python 3.12.
_PARTIALS = ["template_partials"] if django.VERSION < (6,) else []
INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    *_PARTIALS,
    "axes",
    "campaign.accounts",
    "campaign",
    "campaign.pictures",
    "campaign.journal",
    "campaign.archive",
    "characters",
    "herbarium",
    "health",
    "health.outlook",
    *RULESETS,
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "campaign.hosting.middleware.PrivatePages",
    "campaign.views.polling.KnownPolls",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    # Before the CSRF check, which reads a request's whole body.
    "campaign.hosting.middleware.SignInRequired",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "campaign.accounts.receipts.SentOnce",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "campaign.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaign.accounts.access.seat",
                "campaign.config.cookies.csrf_cookie",
            ],
            "builtins": [
                "campaign.templatetags.play",
                "campaign.templatetags.kept",
                *(f"{app}.templatetags.partials" for app in _PARTIALS),
            ],
        },
    }
]
FORM_RENDERER = "campaign.forms.fields.Renderer"

# Four texts of 200,000 characters, at up to 12 bytes each once URL-encoded. Files do not count.
DATA_UPLOAD_MAX_MEMORY_SIZE = 12 * 2**20
# A tick for each page of the largest vault.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 6000

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["username", "display_name", "email"]},
    },
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
_installation = cookies.suffix(SECRET_KEY, PUBLIC_URL or str(PORT))
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = f"sessionid_{_installation}", f"csrftoken_{_installation}"
# Many groups meet once a month.
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60

# By name and address together: a group at one table shares an address, and anyone can type a name.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "campaign.accounts.throttling.client_address"
AXES_USERNAME_CALLABLE = "campaign.accounts.throttling.name_tried"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
# Axes keeps the query and fields of a failed attempt, apart from these.
AXES_SENSITIVE_PARAMETERS = ["username", "next", "key", "new_password", "again", "csrfmiddlewaretoken"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

_mail = env.mail()
globals().update(_mail)
SENDS_MAIL = bool(_mail)
DEFAULT_FROM_EMAIL = env.text("EMAIL_FROM") or f"woundwort@{urlsplit(PUBLIC_URL).hostname or 'localhost'}"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
if _serving and not DEBUG:
    # The server collects them as it starts. Tests and other commands read them where they are.
    STATIC_ROOT = DATA_DIR / "static"
    STORAGES = {"staticfiles": {"BACKEND": "campaign.hosting.static_files.StaticFiles"}}
else:
    WHITENOISE_USE_FINDERS = True

# Django logs a request's path and never its query, which is where one-time links keep their key.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"host_hint": {"()": "campaign.config.network.HostHint"}},
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "dated"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"filters": ["host_hint"]},
    },
}

USE_I18N = False
TIME_ZONE = "UTC"
