import subprocess
import sys

from harness.client import Player
from harness.site import ROOT


def test_the_documented_bot_plays_the_coachs_advice(site):
    doubled_win, blackjack, stood_loss = "5C TD 6C 6D 9C KD", "AC 9D KC 9H", "KC TD 9C QD"
    code = Player(site.url).create_table(f"{doubled_win} {blackjack} {stood_loss}")
    command = [sys.executable, ROOT / "docs/example_bot.py", f"{site.url}/t/{code}/", "3"]
    bot = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (bot.stderr, bot.stdout) == ("", "Stack: 1000250\n")
