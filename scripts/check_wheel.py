"""Builds the wheel, installs it outside the checkout, and plays a hand on `blackjack serve`."""

import asyncio
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from harness import hand
from harness.client import Player
from harness.site import ROOT, Site


def install(scratch: Path) -> Path:
    """By way of the source distribution, so that a file missing from either shows."""
    subprocess.run([sys.executable, "-m", "build", "--quiet", "--outdir", scratch, ROOT], check=True)
    (wheel,) = scratch.glob("*.whl")
    venv.create(scratch / "venv", symlinks=True)
    programs = scratch / "venv" / "bin"
    pip = [sys.executable, "-m", "pip", "--python", str(programs / "python"), "install", "--quiet"]
    pinned = ["--constraint", str(ROOT / "requirements.txt")]
    subprocess.run([*pip, "--disable-pip-version-check", "--no-compile", *pinned, wheel], check=True)
    return programs / "blackjack"


async def check(site: Site) -> None:
    player = Player(site.url, language="ko")
    code = await hand.deal(player)
    await hand.win(player, code)
    for path in ("/", f"/t/{code}/", f"/t/{code}/rules/", f"/t/{code}/recap/", "/admin/login/"):
        page = player.get(path)
        assert page.status == 200, path
        assets = re.findall(r'(?:src|href)="(/static/[^"]+\.(?:js|css|svg))"', page.text)
        assert assets, path
        assert all(player.get(asset).status == 200 for asset in assets), path
    assert "테이블" in player.get("/").text, "The pages are not translated."
    assert r"\ud788\ud2b8" in player.get("/catalog.js").text, "The scripts are not translated."
    site.manage("audit")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        command = [str(install(scratch))]
        home = scratch / "home"
        env = {"HOME": str(home), "XDG_DATA_HOME": "", "BLACKJACK_DATA_DIR": "", "PYTHONPATH": ""}
        with Site(command=command, env=env) as site:
            asyncio.run(check(site))
        assert list(home.rglob("blackjack/db.sqlite3")), "The data is not in the user's data folder."
    print("The wheel installs and plays.")


if __name__ == "__main__":
    main()
