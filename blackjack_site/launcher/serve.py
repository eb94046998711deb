"""`blackjack serve`: gets everything ready, then keeps it running until told to stop."""

import contextlib
import ipaddress
import os
import signal
import socket
import time
from collections.abc import Iterator, Sequence
from typing import NoReturn

import django
from django.conf import settings

from blackjack_site import folders, locks
from blackjack_site.errors import SetupError
from blackjack_site.launcher import banner, children, database, disk, network, redis_server, tunnel
from blackjack_site.launcher.options import Options, parse
from blackjack_site.launcher.workers import START_PATIENCE_SECONDS, Worker

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
WATCH_SECONDS = 0.2


def main(arguments: list[str]) -> None:
    options = parse(arguments)
    for number in STOP_SIGNALS:
        # Under nohup, a closed terminal must not stop the site.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
    os.umask(0o077)
    network.raise_open_file_limit()
    with network.listen(options.host, options.port) as listener, _tunnels(options, listener) as tunnels:
        _export_addresses(options, listener)
        django.setup()
        disk.warn_if_full(settings.DATA_DIR)
        restoring = f"A backup is being restored into {settings.DATA_DIR}. Start when that is done."
        with (
            locks.claim(settings.DATA_DIR / folders.SERVING_LOCK, restoring, shared=True),
            redis_server.running() as redis,
        ):
            password = database.prepare()
            banner.show_storage(redis.description)
            if password:
                banner.show_first_admin(password)
            with _workers(options, listener) as workers, _pruning() as pruning:
                _wait_until_healthy(listener, workers)
                local_url = network.url(*network.own_address(listener))
                is_private = ipaddress.ip_address(options.host).is_loopback
                banner.show_ready(local_url, is_private=is_private, is_shared=options.share)
                _supervise([*filter(None, [redis.child]), *workers, *tunnels, *pruning])


def _stop(number: int, frame: object) -> NoReturn:
    """Unwinds `main`, which stops the workers and then Redis. An impatient second Ctrl-C changes nothing."""
    for other in STOP_SIGNALS:
        signal.signal(other, signal.SIG_IGN)
    raise SystemExit(0)


def _export_addresses(options: Options, listener: socket.socket) -> None:
    """Puts what the flags imply into the environment, where this process and the workers read settings."""
    host, port = network.own_address(listener)
    allowed = os.environ.get("BLACKJACK_ALLOWED_HOSTS", "")
    os.environ["BLACKJACK_ALLOWED_HOSTS"] = f"{allowed},[{host}]" if ":" in host else f"{allowed},{host}"
    if options.lan and not os.environ.get("BLACKJACK_LAN_URL"):
        on_every_address = ipaddress.ip_address(options.host).is_unspecified
        os.environ["BLACKJACK_LAN_URL"] = network.url(
            network.lan_address() if on_every_address else host, port
        )


@contextlib.contextmanager
def _tunnels(options: Options, listener: socket.socket) -> Iterator[list[children.Child]]:
    if not options.share:
        yield []
        return
    host, port = network.own_address(listener)
    with tunnel.running(network.url(host, port)) as opened:
        os.environ["BLACKJACK_PUBLIC_URL"] = opened.wait_for_address()
        os.environ.setdefault("BLACKJACK_TRUSTED_PROXIES", host)
        yield [opened]


@contextlib.contextmanager
def _pruning() -> Iterator[list[children.Child]]:
    command = children.python_module("blackjack_site", "prune", "--daily", "--noinput")
    pruning = [children.Child("Pruning", command)] if settings.KEEP_DAYS else []
    try:
        yield pruning
    finally:
        children.stop(pruning)


@contextlib.contextmanager
def _workers(options: Options, listener: socket.socket) -> Iterator[list[children.Child]]:
    workers: list[children.Child] = []
    try:
        workers.extend(
            Worker(f"Worker {number + 1}", options.server, listener) for number in range(options.workers)
        )
        yield workers
    finally:
        listener.close()
        children.stop(workers)


def _wait_until_healthy(listener: socket.socket, workers: Sequence[children.Child]) -> None:
    deadline = time.monotonic() + START_PATIENCE_SECONDS
    while not network.is_healthy(*network.own_address(listener)):
        if not any(worker.is_running for worker in workers) or time.monotonic() > deadline:
            raise SetupError("The server did not start. The lines above say why.")
        time.sleep(WATCH_SECONDS)


def _supervise(processes: Sequence[children.Child]) -> NoReturn:
    while True:
        for process in processes:
            process.revive()
        disk.warn_if_full(settings.DATA_DIR)
        time.sleep(WATCH_SECONDS)
