import contextlib
from typing import Any

from daphne.management.commands.runserver import Command as DaphneCommand
from django.conf import settings
from django.utils.module_loading import import_string

from blackjack_site import django_internals
from blackjack_site.launcher import banner, database, redis_server


class Command(DaphneCommand):  # type: ignore[misc]
    help = "Serves the site for development: debug on, and reloading when code changes."

    def handle(self, *args: Any, **options: Any) -> None:
        with contextlib.ExitStack() as stack:
            # Start Redis only in the parent process, so that it keeps running when the code is reloaded.
            if not django_internals.is_reloaded_process():
                description = "that of the server already running on this data folder"
                if settings.REDIS_IS_EXTERNAL or redis_server.why_unreachable():
                    description = stack.enter_context(redis_server.running()).description
                password = database.prepare()
                banner.show_storage(description)
                if password:
                    banner.show_first_admin(password)
            super().handle(*args, **options)

    def get_application(self, options: dict[str, Any]) -> object:
        """Leaves out Daphne's handler for static files, because the application serves them itself."""
        return import_string(settings.ASGI_APPLICATION)
