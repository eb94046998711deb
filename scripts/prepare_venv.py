"""Makes .venv hold the pins in a requirements file. Quick when it already does. Standard library only."""

import fcntl
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
# Written last, so that an interrupted installation is done again.
INSTALLED = VENV / "installed.txt"


def pins(path: Path) -> set[str]:
    return {line.split()[0] for line in path.read_text().splitlines() if line and not line.startswith("#")}


def create() -> None:
    shutil.rmtree(VENV, ignore_errors=True)
    if subprocess.run([sys.executable, "-m", "venv", VENV], capture_output=True, check=False).returncode:
        sys.exit(f"blackjack: Cannot make {VENV}. On Debian or Ubuntu: sudo apt install python3-venv")
    INSTALLED.touch()


def works() -> bool:
    """An upgrade of the system's Python leaves a virtual environment dangling, or without its packages."""
    try:
        probe = [str(PYTHON), "-c", "import pip"]
        return INSTALLED.exists() and subprocess.run(probe, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def install(requirements: Path) -> None:
    print(f"Installing {requirements.name} into {VENV}. This takes a minute, once.", file=sys.stderr)
    INSTALLED.write_text("")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.run([*pip, "-r", requirements], stdout=sys.stderr, check=False).returncode:
        if sys.version_info >= (3, 15):
            INSTALLED.unlink()  # So that the next try starts afresh, with the Python that it then finds.
            sys.exit("blackjack: Some packages have no wheels for this Python yet. Install Python 3.14 too.")
        sys.exit(f"blackjack: pip could not install {requirements.name}. The lines above say why.")
    shutil.copyfile(requirements, INSTALLED)


def main() -> None:
    requirements = ROOT / sys.argv[1]
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not works():
            create()
        if not pins(requirements) <= pins(INSTALLED):
            install(requirements)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
