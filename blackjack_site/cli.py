"""The `blackjack` command, which is also `manage.py`."""

import errno
import os
import sys

from blackjack_site.errors import SetupError
from blackjack_site.serving import garbage

SETTINGS_MODULE = "blackjack_site.settings"


def main() -> None:
    if os.name == "nt":
        sys.exit(
            "blackjack: On Windows, use WSL: run `wsl --install`, and start the site in its Linux shell."
        )
    os.environ["DJANGO_SETTINGS_MODULE"] = SETTINGS_MODULE
    # NumPy would start a thread for each core in every process, for matrix algebra that we never use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    garbage.collect_rarely()
    command = sys.argv[1:2]
    try:
        if command == ["serve"]:
            # The flags of `serve` decide some settings, so they are read before Django starts.
            from blackjack_site.launcher.serve import main as serve

            serve(sys.argv[2:])
        else:
            from django.core.management import execute_from_command_line

            if command == ["runserver"]:
                os.environ.setdefault("BLACKJACK_DEBUG", "on")
            execute_from_command_line()
    except SetupError as error:
        sys.exit(f"blackjack: {error}")
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        sys.exit(f"blackjack: The disk that holds {error.filename or 'the data folder'} is full.")
    except KeyboardInterrupt:
        sys.exit(130)
