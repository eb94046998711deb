"""Where the site's own files are, and the layout of the data folder."""

import contextlib
import hashlib
import os
import secrets
import tempfile
from pathlib import Path
from urllib.parse import quote

import django
import platformdirs

from blackjack_site import environment
from blackjack_site.errors import SetupError

_PACKAGE = Path(__file__).resolve().parent
IS_INSTALLED = (_PACKAGE / "bundled").is_dir()
# The parent of templates/ and static/, which a wheel carries inside the package.
ASSETS = _PACKAGE / "bundled" if IS_INSTALLED else _PACKAGE.parent
LOCALE = _PACKAGE.parent / "tables" / "locale"

SECRET_KEY_FILE = "secret-key"
# Every running server holds this lock in shared mode. A restore needs it exclusively.
SERVING_LOCK = "serving.lock"
# The kernel's limit is 104 bytes on macOS and 108 on Linux.
_MAX_SOCKET_PATH_BYTES = 100


def open_data_dir() -> Path:
    default = platformdirs.user_data_dir("blackjack") if IS_INSTALLED else str(ASSETS / "data")
    folder = Path(environment.text("BLACKJACK_DATA_DIR", default)).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise SetupError(
            f"Cannot keep data in {folder} ({error.strerror}). Set BLACKJACK_DATA_DIR."
        ) from None
    return folder


def secret_key(data_dir: Path) -> str:
    path = data_dir / SECRET_KEY_FILE
    if not path.exists():
        # Write the key under another name and then link it, so that servers which start together all read the
        # same complete key.
        with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, path)
    try:
        key = path.read_text().strip()
    except OSError as error:
        raise SetupError(f"Cannot read {path} ({error.strerror}).") from None
    if not key:
        raise SetupError(
            f"{path} is empty. Restore it, or delete it to make a new key and sign everyone out."
        )
    return key


def redis_socket(data_dir: Path) -> Path:
    """The path depends only on the data folder, so that every command finds the Redis of a running server."""
    path = data_dir / "redis" / "socket"
    if len(bytes(path)) <= _MAX_SOCKET_PATH_BYTES:
        return path
    # Not TMPDIR, which differs between a service and a shell.
    return Path(f"/tmp/blackjack-{os.getuid()}") / hashlib.sha256(bytes(data_dir)).hexdigest()[:16]


def redis_url(data_dir: Path) -> str:
    return f"unix://{quote(str(redis_socket(data_dir)))}"


def static_version() -> str:
    """A hash of every static file. It goes in their common prefix, so relative imports need no rewriting."""
    digest = hashlib.sha256(django.__version__.encode())
    root = ASSETS / "static"
    for path in sorted(root.rglob("*")):
        if path.is_file():
            digest.update(bytes(path.relative_to(root)) + b"\0" + path.read_bytes())
    return digest.hexdigest()[:12]
