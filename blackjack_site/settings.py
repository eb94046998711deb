"""Django's settings, from the environment variables listed in docs/hosting.md."""

import socket
from typing import Any

from blackjack_site import environment, folders
from tables.live.redis_access import keys

DEBUG = environment.switch("BLACKJACK_DEBUG", default=False)
DATA_DIR = folders.open_data_dir()
SECRET_KEY = environment.secret("BLACKJACK_SECRET_KEY", min_length=50) or folders.secret_key(DATA_DIR)
RATE_LIMITS = environment.switch("BLACKJACK_RATE_LIMITS", default=True)
METRICS_TOKEN = environment.text("BLACKJACK_METRICS_TOKEN")
IDLE_SECONDS = environment.seconds("BLACKJACK_IDLE_SECONDS", 3600)
KEEP_DAYS = environment.days("BLACKJACK_KEEP_DAYS")

# Addresses

PUBLIC_URL = environment.origin("BLACKJACK_PUBLIC_URL")
LAN_URL = environment.origin("BLACKJACK_LAN_URL")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.hosts("BLACKJACK_ALLOWED_HOSTS")]
ALLOWED_HOSTS += [environment.host_of(url) for url in (PUBLIC_URL, LAN_URL) if url]
if LAN_URL:
    _machine = socket.gethostname().partition(".")[0]
    ALLOWED_HOSTS += [_machine, f"{_machine}.local"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
TRUSTED_PROXIES = environment.networks("BLACKJACK_TRUSTED_PROXIES", "127.0.0.1,::1" if PUBLIC_URL else "")

if PUBLIC_URL.startswith("https://"):
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind other sites on the operator's domain.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Sizes

MAX_REQUEST_BYTES = DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
MAX_SOCKET_MESSAGE_BYTES = 64 * 1024
MAX_UNSENT_SOCKET_BYTES = 4 * 1024 * 1024

# Storage

_database: dict[str, Any] = environment.database("DATABASE_URL") or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "db.sqlite3",
}
_SQLITE_OPTIONS = {
    # A deferred transaction that starts to write fails at once, whatever the timeout.
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
}
_POSTGRESQL_OPTIONS = {
    "connect_timeout": 3,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 15_000,
}
_options = _SQLITE_OPTIONS if _database["ENGINE"].endswith("sqlite3") else _POSTGRESQL_OPTIONS
DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        **_database,
        "OPTIONS": {**_options, **_database.get("OPTIONS", {})},
        # Background threads keep their connections. A request's is closed by serving.handler.
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        # Behind a pooler such as PgBouncer, the next fetch may reach another connection than the cursor's.
        "DISABLE_SERVER_SIDE_CURSORS": environment.switch("BLACKJACK_DATABASE_POOLER", default=False),
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_external_redis = environment.redis_url("REDIS_URL")
REDIS_IS_EXTERNAL = bool(_external_redis)
REDIS_URL = _external_redis or folders.redis_url(DATA_DIR)
REDIS_SERVER = environment.text("BLACKJACK_REDIS_SERVER")
CHANNEL_LAYERS: dict[str, Any] = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "prefix": keys.PREFIX,
            "hosts": [
                {
                    "address": REDIS_URL,
                    "socket_connect_timeout": 2,
                    "socket_timeout": 2,
                    "health_check_interval": 15,
                }
            ],
        },
    }
}

# Django

INSTALLED_APPS = [
    "blackjack_site",
    "tables",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "blackjack_site.serving.policy.ContentSecurityPolicyMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "blackjack_site.languages.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "blackjack_site.urls"
ASGI_APPLICATION = "blackjack_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folders.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "blackjack_site.serving.policy.inline_script",
                "tables.views.page_context.messenger",
            ]
        },
    }
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

STATICFILES_DIRS = [folders.ASSETS / "static"]
STATIC_ROOT = DATA_DIR / "static" / folders.static_version()
STATIC_URL = "/static/" if DEBUG else f"/static/{STATIC_ROOT.name}/"
# The site collects its own static files. This makes `collectstatic`, if someone runs it anyway, compress them
# too.
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"}}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ko", "한국어")]
LOCALE_PATHS = [folders.LOCALE]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "blackjack_site.logs.LineFormatter"}},
    "filters": {
        "advice": {"()": "blackjack_site.logs.NameTheSetting"},
        "repeats": {"()": "blackjack_site.logs.DropRepeats"},
    },
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["advice", "repeats"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "blackjack_site": {"level": environment.log_level("BLACKJACK_LOG_LEVEL")},
        "tables": {"level": environment.log_level("BLACKJACK_LOG_LEVEL")},
        "django": {"handlers": [], "level": "INFO" if DEBUG else "WARNING"},
        # Without this, every 404 would be logged.
        "django.request": {"level": "ERROR"},
    },
}
