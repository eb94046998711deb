"""One server process: `python -m blackjack_site.serving.worker SERVER LISTENING_FD`."""

import gc
import importlib
import socket
import sys


def main() -> None:
    server, descriptor = sys.argv[1:]
    listener = socket.socket(fileno=int(descriptor))
    listener.set_inheritable(False)
    listener.setblocking(False)
    _tune_interpreter()
    importlib.import_module(f"blackjack_site.serving.{server}_server").run(listener)


def _tune_interpreter() -> None:
    """Shortens two kinds of pause that delay every table on the worker."""
    # Actions create no reference cycles, so frequent garbage collections find nothing, and a full one has to
    # visit every socket's objects.
    gc.set_threshold(10_000, 10, 10)
    # The event loop waits this long for the recorder's thread after each of its many system calls.
    sys.setswitchinterval(0.0005)


if __name__ == "__main__":
    main()
