"""The default server. All code that touches Daphne, Twisted or Autobahn is in this package.

Daphne has no options for most of what is done here, so these modules override methods and read attributes
that the three libraries do not document. pyproject.toml therefore allows only the releases that were tested,
and tests/launcher/test_library_internals.py fails by name if something that we rely on has changed.
"""

import sys

import uvloop
from twisted.internet import asyncioreactor

# This must come before any other import from Twisted installs the default reactor. Under Daphne's own
# commands there is one already, on Python's slower event loop.
if "twisted.internet.reactor" not in sys.modules:
    asyncioreactor.install(uvloop.new_event_loop())  # type: ignore[no-untyped-call]

from blackjack_site.serving.daphne_server.server import run

__all__ = ["run"]
