"""Fixtures for every test folder.

TEST_SERVER=uvicorn changes the server of the `site` fixture, and TEST_DATABASE_URL changes the database of
tests marked `django_db`. The `site` and `redis_server` fixtures use the embedded Redis if the real one is not
installed, or if TEST_REDIS_SERVER=embedded.

A test that needs a missing program is skipped, and the last line says so. In CI a skipped test fails the run.
"""

import gc
import os
import threading
from pathlib import Path

import pytest
from channels.layers import channel_layers
from django.conf import settings

from harness import left_out
from harness.servers import EmbeddedRedisServer, MissingProgram, PostgresServer, RedisServer, find_redis
from harness.site import Site
from tables.live.concurrency.database_thread import THREAD_NAME_PREFIX

REDIS_SERVER = os.environ.get("TEST_REDIS_SERVER") or ("" if find_redis() else "embedded")
SLOWEST_FOLDERS = ("browser", "faults", "coach", "launcher")


@pytest.fixture(scope="session")
def site():
    """One real server, shared by all tests that do not stop or break it. Each test makes its own tables."""
    env = {
        "BLACKJACK_ALLOWED_HOSTS": "blackjack.test",
        "BLACKJACK_REDIS_SERVER": REDIS_SERVER,
    }
    with Site(server=os.environ.get("TEST_SERVER", "daphne"), env=env) as running:
        yield running


@pytest.fixture(scope="session")
def redis_server():
    """The Redis that this process's own settings point at."""
    with EmbeddedRedisServer() if REDIS_SERVER == "embedded" else RedisServer(durable=False) as server:
        settings.REDIS_URL = settings.CHANNEL_LAYERS["default"]["CONFIG"]["hosts"][0]["address"] = server.url
        yield server


@pytest.fixture
def redis_url(redis_server):
    """An empty Redis, for tests that run the application in this process."""
    with redis_server.client() as client:
        client.flushall()
    channel_layers.backends.clear()
    return redis_server.url


@pytest.fixture(autouse=True)
def wait_for_database_threads(request):
    """They outlive their runtime, and a late write can deadlock with the emptying of the database."""
    if "transactional_db" in request.fixturenames:
        request.getfixturevalue("transactional_db")  # What is set up first is torn down last.
    yield
    for thread in threading.enumerate():
        if thread.name.startswith(THREAD_NAME_PREFIX):
            thread.join(60)
            assert not thread.is_alive(), f"The test left the thread {thread.name!r} running."


@pytest.fixture(scope="session")
def postgres():
    """A shared server. Call `create_database()` on it; a test that stops PostgreSQL must start its own."""
    with PostgresServer(durable=False) as server:
        yield server


def pytest_collection_finish():
    gc.freeze()  # What has been imported stays for good, so no garbage collection need visit it.


def pytest_collection_modifyitems(items):
    """Slow files go first, so that no process is still at one when the others have finished."""
    ranks = {folder: rank for rank, folder in enumerate(SLOWEST_FOLDERS)}
    items.sort(key=lambda item: ranks.get(item.path.parent.name, len(ranks)))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if call.excinfo and call.excinfo.errisinstance(MissingProgram) and not os.environ.get("CI"):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), None, str(call.excinfo.value))
    elif report.failed and (running := getattr(item, "funcargs", {}).get("site")):
        report.sections.append(("end of the server's log", running.log[-4000:]))
    return report


def skip_reasons(config):
    """One for each skipped test. Empty in an xdist worker, whose reports the main process collects."""
    terminal = config.pluginmanager.get_plugin("terminalreporter")
    if terminal is None or hasattr(config, "workerinput"):
        return []
    return [report.longrepr[2].removeprefix("Skipped: ") for report in terminal.stats.get("skipped", [])]


def pytest_sessionfinish(session):
    if os.environ.get("CI") and skip_reasons(session.config):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_unconfigure(config):
    """Runs after pytest's own summary, so that what was left out is the last line."""
    reasons = skip_reasons(config)
    if skip_log := os.environ.get(left_out.SKIP_LOG_VARIABLE):
        with Path(skip_log).open("a") as file:
            file.writelines(f"{reason}\n" for reason in reasons)
    elif reasons:
        print(left_out.describe(reasons))
