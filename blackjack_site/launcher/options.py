import argparse
import importlib.util
import ipaddress
import os
from collections.abc import Callable
from typing import NoReturn

from blackjack_site.errors import SetupError

SUMMARY = "Starts the site, and Redis if need be. Ctrl-C stops it all."
MAX_WORKERS = 64


class Options(argparse.Namespace):
    port: int
    workers: int
    lan: bool
    share: bool
    host: str
    server: str


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise SetupError(f"{message}. See --help.")


def parse(arguments: list[str]) -> Options:
    parser = _Parser(prog="blackjack serve", description=SUMMARY, allow_abbrev=False)
    parser.add_argument(
        "--port", type=_between(0, 65535), default=8000, help="default 8000; 0 takes a free one"
    )
    parser.add_argument("--lan", action="store_true", help="let in friends on this network; shows a QR code")
    parser.add_argument(
        "--share",
        action="store_true",
        help="let in friends anywhere, through cloudflared; the site is then public",
    )
    parser.add_argument("--workers", type=_between(1, MAX_WORKERS), default=1, help="processes; default 1")
    parser.add_argument(
        "--host", type=_address, help="address to listen on; default 127.0.0.1, or all with --lan"
    )
    parser.add_argument("--server", choices=["daphne", "uvicorn"], default="daphne", help="default daphne")
    options = parser.parse_args(arguments, Options())
    options.host = options.host or ("0.0.0.0" if options.lan else "127.0.0.1")
    if options.lan and ipaddress.ip_address(options.host).is_loopback:
        parser.error(f"--lan cannot be reached through --host {options.host}")
    if options.share and options.lan:
        parser.error("--share lets in this network too, so leave out --lan")
    if options.share and os.environ.get("BLACKJACK_PUBLIC_URL"):
        parser.error("--share gets an address of its own, so unset BLACKJACK_PUBLIC_URL")
    if options.server == "uvicorn":
        for module in ("uvicorn", "httptools", "websockets"):
            if not importlib.util.find_spec(module):
                raise SetupError(
                    f"--server uvicorn needs {module}. Install with the extra: pip install '.[uvicorn]'"
                )
    return options


def _between(lowest: int, highest: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not text.isdecimal() or not lowest <= int(text) <= highest:
            raise argparse.ArgumentTypeError(f"must be a number from {lowest} to {highest}, not {text!r}")
        return int(text)

    return convert


def _address(text: str) -> str:
    try:
        return str(ipaddress.ip_address("127.0.0.1" if text == "localhost" else text))
    except ValueError:
        raise argparse.ArgumentTypeError(f"must be an IP address, not {text!r}") from None
