"""How much one client may do. docs/limits.md lists these with the limits that are part of the rules.

`BLACKJACK_RATE_LIMITS=off` lifts the quotas, the command rate and the socket counts, but not the sizes.
"""

import ipaddress
from typing import NamedTuple


class Quota(NamedTuple):
    """Counted in Redis, so it holds across workers."""

    name: str
    allowed: int
    seconds: int


TABLES_PER_ADDRESS = Quota("tables", 100, 3600)
# What adds to the history: a round's first bet, sitting down, a bot, a top-up, or new rules.
ROUNDS_PER_ADDRESS = Quota("rounds", 10_000, 3600)
TOURNAMENTS_PER_ADDRESS = Quota("tournaments", 20, 3600)
# Entering, renaming and the host's controls, each of which writes to the database.
TOURNAMENT_CHANGES_PER_PLAYER = Quota("tournament_changes", 120, 60)
TOURNAMENT_CHANGES_PER_ADDRESS = Quota("tournament_changes_from", 600, 60)
ANALYSES_PER_ADDRESS = Quota("analyses", 240, 60)
CONNECTS_PER_ADDRESS = Quota("connects", 600, 60)
DOWNLOADS_PER_ADDRESS = Quota("downloads", 30, 600)
# Counted by address and not by account, or a stranger's wrong guesses could lock the operator out.
SIGN_INS_PER_ADDRESS = Quota("sign_ins", 10, 300)
CLUBS_PER_ADDRESS = Quota("clubs", 20, 3600)
# Joining, the owner's changes, and changes to a profile.
EDITS_PER_ADDRESS = Quota("edits", 300, 600)
LINKS_MADE_PER_ADDRESS = Quota("links_made", 150, 600)
LINKS_TRIED_PER_ADDRESS = Quota("links_tried", 150, 600)
# The reason for a drill's answer, and answers to the daily ten.
LESSONS_PER_ADDRESS = Quota("lessons", 600, 60)
MOVES_PER_PLAYER = Quota("moves", 20, 300)
CHAT_PER_PLAYER = Quota("chat", 10, 10)
REACTIONS_PER_PLAYER = Quota("reactions", 15, 10)
HINTS_PER_PLAYER = Quota("hints", 30, 10)

COMMANDS_PER_SECOND = 20
COMMAND_BURST = 60
REFUSED_COMMANDS_BEFORE_CLOSING = 200

SOCKETS_PER_ADDRESS = 200  # on each worker
SOCKETS_PER_PLAYER = 12  # at one table
WATCHERS_PER_TABLE = 100
# From an old table or tournament to the one that followed it, and on from that.
EVENINGS_FOLLOWED = 50

MESSAGE_BYTES = 8192
UNREAD_FRAMES = 1000
UNSENT_MESSAGES = 2000
SILENCE_SECONDS = 90


def address_key(address: str) -> str:
    """One IPv6 household has a whole /64 to pick addresses from, so that counts as one client."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
