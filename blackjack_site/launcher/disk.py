"""Names a full disk in the log, since what fails because of it seldom says so."""

import logging
import os
import shutil
from pathlib import Path

logger = logging.getLogger(__name__)

NEARLY_FULL_BYTES = 20 << 20


def warn_if_full(folder: Path) -> None:
    try:
        is_full = shutil.disk_usage(folder).free < NEARLY_FULL_BYTES
    except OSError:
        return
    if is_full:
        mount = next(path for path in (folder, *folder.parents) if os.path.ismount(path))
        logger.warning(
            "The disk at %s, which holds %s, has under %d MB free. Play stops when it is full.",
            mount,
            folder,
            NEARLY_FULL_BYTES >> 20,
        )
