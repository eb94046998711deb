"""Static files, compressed once and served under a hash of them all, which browsers may keep for ever."""

import re
import shutil
import tempfile
from pathlib import Path
from typing import cast
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib import admin
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from blackjack_site import locks
from blackjack_site.serving import bundling
from blackjack_site.serving.types import Application

# A page loaded before an upgrade may still ask for its own version's files.
KEPT_VERSIONS = 3
# A comment that begins a line. It would also match inside a string of several lines, but we write none.
_COMMENT = re.compile(r"^ *(?://.*|/\*(?s:.*?)\*/)", re.MULTILINE)


def serve_static(inner: Application) -> Application:
    server = ServeStaticASGI(
        inner,
        autorefresh=settings.DEBUG,
        max_age=0,
        allow_all_origins=False,
        immutable_file_test=r"^/static/[0-9a-f]{12}/",
        add_headers_function=_forbid_sniffing,
    )
    if settings.DEBUG:
        for folder in (Path(admin.__file__).parent / "static", *settings.STATICFILES_DIRS):
            server.add_files(folder, "/static/")
    else:
        current = Path(settings.STATIC_ROOT)
        with locks.exclusive(settings.DATA_DIR / "static.lock"):
            _collect(current)
            server.add_files(current.parent, "/static/")
            # Without the hash too, for addresses that others remember, such as a link preview's picture.
            server.add_files(current, "/static/")
    return cast(Application, server)


def _forbid_sniffing(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"


def _collect(version: Path) -> None:
    if version.is_dir():
        return
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        draft = Path(scratch) / version.name
        for finder in finders.get_finders():
            for name, storage in finder.list([".*", "*.d.ts"]):
                target = draft / name
                if target.exists():
                    continue
                target.parent.mkdir(parents=True, exist_ok=True)
                _copy(Path(storage.path(name)), target)
        _bundle_scripts(draft)
        for stylesheet in (draft / "css").rglob("*.css"):
            stylesheet.write_text(bundling.with_imported_styles(stylesheet), encoding="utf-8")
        for path in [path for path in draft.rglob("*") if path.is_file()]:
            if compressor.should_compress(path.name):
                compressor.compress(str(path))
        version.parent.mkdir(exist_ok=True)
        draft.rename(version)
    newest_first = sorted(version.parent.glob("*/"), key=lambda path: path.stat().st_mtime, reverse=True)
    for old in newest_first[KEPT_VERSIONS:]:
        shutil.rmtree(old)


def _bundle_scripts(folder: Path) -> None:
    """Each page's script is replaced by its bundle, once all are made, since one may import another."""
    entries = bundling.scripts_in(settings.TEMPLATES[0]["DIRS"])  # type: ignore[arg-type]
    bundles = {
        entry: bundling.bundle(entry, lambda name: (folder / name).read_text(encoding="utf-8"))
        for entry in entries
    }
    for entry, code in bundles.items():
        (folder / entry).write_text(code, encoding="utf-8")


def _copy(source: Path, target: Path) -> None:
    """Comments are a fifth of what a phone would download. Lines keep their numbers, for error reports."""
    is_ours = any(source.is_relative_to(folder) for folder in settings.STATICFILES_DIRS)
    if is_ours and source.suffix in (".js", ".css"):
        code = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source.read_text(encoding="utf-8"))
        target.write_text(code, encoding="utf-8")
    else:
        shutil.copyfile(source, target)
