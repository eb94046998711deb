"""Runs the whole suite, then the parts that must also hold on PostgreSQL, uvicorn and the embedded Redis."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from harness.servers import INSTALL_POSTGRES, PostgresServer, find_postgres

ROOT = Path(__file__).resolve().parent.parent
PYTEST = [sys.executable, "-m", "pytest"]
# Many tests mostly wait for timers, so one more process than cores. Each starts servers and browsers of its
# own, so more than four only get in each other's way.
PARALLEL = [f"--numprocesses={min((os.cpu_count() or 1) + 1, 4)}", "--dist=loadfile"]


def install_node_modules() -> None:
    """The accessibility tests use axe from npm. Without npm they say that they were left out."""
    stamp = ROOT / "node_modules" / ".package-lock.json"
    is_current = stamp.exists() and stamp.stat().st_mtime >= (ROOT / "package-lock.json").stat().st_mtime
    if not is_current and shutil.which("npm"):
        subprocess.run(["npm", "ci", "--loglevel=error"], check=False)


def passes(title: str, *arguments: str, **env: str) -> bool:
    print(f"\n--- {title}", flush=True)
    started = time.monotonic()
    command = [*PYTEST, "--quiet", *PARALLEL, *arguments]
    status = subprocess.run(command, env={**os.environ, **env}, check=False).returncode
    print(
        f"--- {title}: {'FAILED' if status else 'passed'} in {time.monotonic() - started:.0f} s", flush=True
    )
    return status == 0


def passes_on_postgres() -> bool:
    if not find_postgres():
        print(f"\nLeft out: the database tests on PostgreSQL. {INSTALL_POSTGRES}")
        return not os.environ.get("CI")
    with PostgresServer(durable=False) as postgres:
        return passes("Database tests on PostgreSQL", "-m", "django_db", TEST_DATABASE_URL=postgres.url)


def main() -> None:
    os.chdir(ROOT)
    install_node_modules()
    if sys.argv[1:]:
        os.execv(sys.executable, [*PYTEST, *sys.argv[1:]])
    results = [
        passes("All tests", "--durations=10"),
        passes_on_postgres(),
        passes("Socket tests under uvicorn", "tests/sockets", TEST_SERVER="uvicorn"),
        passes("Smoke tests on the embedded Redis", "-m", "smoke", TEST_REDIS_SERVER="embedded"),
    ]
    if not all(results):
        sys.exit(f"\n{results.count(False)} of {len(results)} runs failed.")


if __name__ == "__main__":
    main()
