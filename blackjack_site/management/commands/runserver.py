import contextlib
import os
from typing import Any

from daphne.management.commands.runserver import Command as DaphneCommand
from daphne.management.commands.runserver import get_default_application
from django.conf import settings
from django.utils.autoreload import DJANGO_AUTORELOAD_ENV

from blackjack_site.launcher import banner, database, redis_server


class Command(DaphneCommand):  # type: ignore[misc]
    help = "Serves the site for development: debug on, and reloading when code changes."

    def handle(self, *args: Any, **options: Any) -> None:
        with contextlib.ExitStack() as stack:
            # Redis belongs to the outer process, so that it stays up across reloads.
            if not os.environ.get(DJANGO_AUTORELOAD_ENV):
                description = "that of the server already running on this data folder"
                if settings.REDIS_IS_EXTERNAL or redis_server.why_unreachable():
                    description = stack.enter_context(redis_server.running()).description
                password = database.prepare()
                banner.show_storage(description)
                if password:
                    banner.show_first_admin(password)
            super().handle(*args, **options)

    def get_application(self, options: dict[str, Any]) -> object:
        """Ours serves its own static files."""
        return get_default_application()
