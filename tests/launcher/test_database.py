from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from channels.db import database_sync_to_async
from django.contrib.auth.models import Group
from django.db import connection, transaction

pytestmark = pytest.mark.django_db(transaction=True)


def test_eight_writers_that_read_first_all_succeed():
    together = Barrier(8)

    def write(writer):
        together.wait()
        try:
            for number in range(10):
                with transaction.atomic():
                    Group.objects.count()
                    Group.objects.create(name=f"{writer}-{number}")
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, range(8)))
    assert Group.objects.count() == 80


def test_a_commit_reaches_the_disk_and_blocks_no_reader():
    expected = {
        "sqlite": {"PRAGMA journal_mode": "wal", "PRAGMA synchronous": 2},
        "postgresql": {"SHOW synchronous_commit": "on"},
    }
    with connection.cursor() as cursor:
        for question, answer in expected[connection.vendor].items():
            cursor.execute(question)
            assert cursor.fetchone() == (answer,)


async def test_background_work_keeps_its_connection():
    @database_sync_to_async
    def batch():
        Group.objects.count()
        return connection.connection

    try:
        assert await batch() is await batch()
    finally:
        await database_sync_to_async(lambda: connection.close())()  # noqa: PLW0108 (looked up in that thread)
