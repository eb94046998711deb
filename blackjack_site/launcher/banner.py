"""What the launcher tells the person who started it."""

import sys

import segno
from django.conf import settings

from blackjack_site import folders
from blackjack_site.launcher import database


def show(label: str, text: str) -> None:
    print(f"  {label:<10}{text}", flush=True)


def show_storage(redis_description: str) -> None:
    print("Starting Blackjack.")
    show("Data", str(settings.DATA_DIR))
    show("Database", database.describe())
    show("Redis", redis_description)


def show_first_admin(password: str) -> None:
    command = "blackjack" if folders.IS_INSTALLED else "scripts/manage"
    show("Admin", f"sign in at /admin/ as {database.ADMIN_NAME}, password {password}")
    show("", f"This is shown once. For a new one: {command} changepassword {database.ADMIN_NAME}")


def show_ready(local_url: str, *, is_private: bool, is_shared: bool) -> None:
    url = settings.PUBLIC_URL or local_url
    print(f"\nBlackjack is ready at {url}/")
    show("Admin", f"{url}/admin/")
    if settings.PUBLIC_URL:
        show("Listening", f"{local_url}/")
    if is_shared:
        show(
            "Warning",
            "The site is public: anyone with the address can play, and can try to sign in as admin.",
        )
        show("", "Cloudflare can read the traffic. The address changes at the next start.")
        show("Friends", f"{url}/ from anywhere (use it yourself too), or scan:\n")
        _show_qr_code(f"{url}/")
    elif settings.LAN_URL:
        show("Friends", f"{settings.LAN_URL}/ on this network, or scan:\n")
        _show_qr_code(f"{settings.LAN_URL}/")
    elif is_private and not settings.PUBLIC_URL:
        show("Friends", "start with --lan to let in phones on this network, or --share for anywhere")
    print("Ctrl-C stops it.", flush=True)


def _show_qr_code(url: str) -> None:
    # If the terminal's encoding has no half-block characters, draw the code with background colours.
    segno.make_qr(url).terminal(compact=sys.stdout.encoding.lower() == "utf-8", border=2)
