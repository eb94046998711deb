"""One server process: `python -m blackjack_site.serving.worker SERVER LISTENING_FD`."""

import importlib
import socket
import sys

from blackjack_site.serving import garbage


def main() -> None:
    garbage.collect_rarely()
    server, descriptor = sys.argv[1:]
    listener = socket.socket(fileno=int(descriptor))
    listener.set_inheritable(False)
    listener.setblocking(False)
    # The event loop waits this long for the recorder's thread after each of its many system calls.
    sys.setswitchinterval(0.0005)
    importlib.import_module(f"blackjack_site.serving.{server}_server").run(listener)


if __name__ == "__main__":
    main()
