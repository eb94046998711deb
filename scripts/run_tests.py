"""What `scripts/test` runs: every test, a quick selection (`--quick`), or pytest with the given arguments."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO

from harness import left_out
from harness.servers import INSTALL_POSTGRES, PostgresServer, find_postgres, find_redis

ROOT = Path(__file__).resolve().parent.parent
PYTEST = [sys.executable, "-m", "pytest"]
# A browser test waits for about half of its time, so use two processes for each core. Each process starts
# its own servers and browsers, so more than four slow each other down. tests/conftest.py sets the order.
PROCESSES = min(2 * (os.cpu_count() or 1), 4)
PARALLEL = [f"--numprocesses={PROCESSES}", "--dist=loadfile", "--no-loadscope-reorder"]
# Something from every layer, chosen to finish within a minute on two cores. It has no browser, causes no
# faults, and leaves out the files that compute or wait for a long time.
QUICK = [
    "tests/engine",
    "--ignore=tests/engine/test_properties.py",
    "tests/tournaments",
    "tests/coach/test_parity.py",
    "tests/coach/test_cache_key.py",
    "tests/history",
    "tests/pages",
    "tests/players/test_one_player.py",
    "tests/live/test_consumers.py",
    "tests/live/test_recorder.py",
    "tests/admin/test_editing.py",
    "tests/sockets/test_api.py",
    "tests/launcher/test_settings.py",
    "tests/release",
]


def install_node_modules() -> None:
    """The accessibility tests use axe from npm. Without npm they are skipped, and the last line says so."""
    stamp = ROOT / "node_modules" / ".package-lock.json"
    is_current = stamp.exists() and stamp.stat().st_mtime >= (ROOT / "package-lock.json").stat().st_mtime
    if not is_current and shutil.which("npm"):
        subprocess.run(["npm", "ci", "--loglevel=error"], check=False)


class Report:
    """Runs pytest one or more times, and collects what failed and what was left out."""

    def __init__(self, skip_log: Path) -> None:
        self.failed: list[str] = []
        self.omissions: list[str] = []
        self.is_interrupted = False
        self._skip_log = skip_log

    def run(self, title: str, arguments: list[str], output: IO[str] = sys.stdout, **env: str) -> None:
        if self.is_interrupted:
            return
        print(f"\n--- {title}", file=output, flush=True)
        started = time.monotonic()
        env = {**os.environ, **env, left_out.SKIP_LOG_VARIABLE: str(self._skip_log)}
        command = [*PYTEST, "--quiet", *arguments]
        status = subprocess.run(command, env=env, stdout=output, stderr=output, check=False).returncode
        seconds = time.monotonic() - started
        print(f"--- {title}: {'FAILED' if status else 'passed'} in {seconds:.0f} s", file=output, flush=True)
        if status:
            self.failed.append(title)

    def last_line(self) -> str:
        verdict = f"FAILED: {'; '.join(self.failed)}." if self.failed else "Passed."
        omitted = left_out.describe(self._skip_log.read_text().splitlines(), self.omissions)
        return f"{verdict} {omitted or 'Nothing was left out.'}"


def run_quick(report: Report, arguments: list[str]) -> None:
    report.run("Quick tests", [*PARALLEL, *QUICK, *arguments])
    report.omissions.append("the browser, fault and other slow tests, which plain `scripts/test` runs")


def run_everything(report: Report) -> None:
    """The repeats mostly wait, so they run beside the suite. Their output is held back until it ends."""
    with tempfile.TemporaryFile("a+") as held, ThreadPoolExecutor(1) as beside:
        repeats = beside.submit(repeat_on_other_services, report, held)
        try:
            report.run("All tests", [*PARALLEL, "--durations=10"])
            repeats.result()
        except KeyboardInterrupt:
            report.is_interrupted = True
            raise
        held.seek(0)
        print(held.read(), end="")


def repeat_on_other_services(report: Report, output: IO[str]) -> None:
    """The parts that must also pass on PostgreSQL, uvicorn and the embedded Redis."""
    title = "Database tests on PostgreSQL"
    if find_postgres():
        with PostgresServer(durable=False) as postgres:
            report.run(title, ["-m", "django_db"], output, TEST_DATABASE_URL=postgres.url)
    else:
        report.omissions.append(f"the database tests' second run, because {INSTALL_POSTGRES.rstrip('.')}")
        if os.environ.get("CI"):
            report.failed.append(title)
    report.run("Socket tests under uvicorn", ["tests/sockets"], output, TEST_SERVER="uvicorn")
    if find_redis():  # Otherwise the whole suite runs on the embedded Redis.
        title = "Socket and page tests on the embedded Redis"
        report.run(title, ["tests/sockets", "tests/pages"], output, TEST_REDIS_SERVER="embedded")


def main() -> None:
    os.chdir(ROOT)
    # Otherwise each of pytest's processes, in each run, compiles all of the code again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    arguments = [argument for argument in sys.argv[1:] if argument != "--quick"]
    is_quick = "--quick" in sys.argv[1:]
    if not is_quick:
        install_node_modules()
        if arguments:
            os.execv(sys.executable, [*PYTEST, *arguments])
    with tempfile.NamedTemporaryFile(prefix="blackjack-skips-") as skip_log:
        report = Report(Path(skip_log.name))
        if is_quick:
            run_quick(report, arguments)
        else:
            run_everything(report)
        print(f"\n{report.last_line()}")
    sys.exit(1 if report.failed else 0)


if __name__ == "__main__":
    main()
