"""The real settings, cut off from the real data folder and from whatever the shell has configured."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name in {"DATABASE_URL", "REDIS_URL"} or name.startswith("BLACKJACK_"):
        del os.environ[name]

_folder = tempfile.mkdtemp(prefix="blackjack-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["BLACKJACK_DATA_DIR"] = _folder
os.environ["BLACKJACK_RATE_LIMITS"] = "off"
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from blackjack_site.settings import *  # noqa: E402, F403
from blackjack_site.settings import DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, because a database in memory locks differently between threads.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
