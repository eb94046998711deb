"""The whole site as one ASGI application: pages, static files, sockets and the game's background work."""

import os

import django

from blackjack_site.cli import SETTINGS_MODULE

os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS_MODULE)
django.setup(set_prefix=False)

from blackjack_site.serving.application import build_application  # noqa: E402

application = build_application()
