"""The default server. All code that touches Daphne, Twisted or Autobahn is in this package.

Daphne has no options for most of what is done here, so these modules override methods and read attributes
that the three libraries do not document. pyproject.toml therefore allows only the releases that were tested,
and tests/launcher/test_library_internals.py fails by name if something that we rely on has changed.
"""

# Importing `daphne.server` installs Twisted's asyncio reactor, which must happen before any other import
# from Twisted installs the default one.
import daphne.server  # noqa: F401

from blackjack_site.serving.daphne_server.server import run

__all__ = ["run"]
