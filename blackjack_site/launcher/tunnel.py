"""`--share`: a Cloudflare quick tunnel, which gives this machine a public address with no account."""

import contextlib
import logging
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from blackjack_site.errors import SetupError
from blackjack_site.launcher import children

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 60
# cloudflared logs the address alone on a line of a box: see RunQuickTunnel in its
# cmd/cloudflared/tunnel/quick_tunnel.go. Other lines have addresses too, but none is boxed.
_ADDRESS = re.compile(r"\|\s+(https://[a-z0-9.-]+)\s+\|")
HOW_TO_INSTALL = (
    "--share needs the program cloudflared. On macOS: `brew install cloudflared`. "
    "Otherwise download it from https://github.com/cloudflare/cloudflared/releases and put it on the PATH."
)


class Tunnel(children.Child):
    def __init__(self, program: str, local_url: str, log: Path) -> None:
        self._log = log
        self._has_ended = False
        super().__init__("cloudflared", [program, "tunnel", "--no-autoupdate", "--url", local_url], log=log)

    def wait_for_address(self) -> str:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.is_running and time.monotonic() < deadline:
            if found := _ADDRESS.search(self._log.read_text(errors="replace")):
                return found[1]
            time.sleep(0.1)
        raise SetupError(f"cloudflared gave no address. Its last line was: {self._last_line()}")

    def revive(self) -> None:
        """It is not started again, because it would get another address, which nobody has."""
        if not (self.is_running or self._has_ended):
            self._has_ended = True
            logger.error(
                "The tunnel has ended, so the shared link no longer works. Restart the site for a new one. "
                "cloudflared's last line was: %s",
                self._last_line(),
            )

    def _last_line(self) -> str:
        return self._log.read_text(errors="replace").strip().rpartition("\n")[2] or "(none)"


@contextlib.contextmanager
def running(local_url: str) -> Iterator[Tunnel]:
    program = shutil.which("cloudflared")
    if not program:
        raise SetupError(HOW_TO_INSTALL)
    print("Asking Cloudflare for a public address.", flush=True)
    # Its log can name the addresses of failed requests, private links among them, so it is not kept.
    with tempfile.NamedTemporaryFile(prefix="blackjack-tunnel-") as log:
        tunnel = Tunnel(program, local_url, Path(log.name))
        try:
            yield tunnel
        finally:
            children.stop([tunnel])
