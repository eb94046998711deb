"""The admin in this process, on a real Redis and a real database, with the recorder run by hand."""

import pytest
from django.contrib.auth.models import Permission, User
from django.test import Client

from harness.processes import free_port


@pytest.fixture
def live(transactional_db, redis_url, redis_server):
    """A client of the Redis that the admin uses."""
    with redis_server.client() as client:
        yield client


@pytest.fixture
def operator(live, admin_client):
    return admin_client


@pytest.fixture
def staff_with(live):
    def sign_in(*codenames):
        user = User.objects.create(username=f"staff{User.objects.count()}", is_staff=True)
        user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
        client = Client()
        client.force_login(user)
        return client

    return sign_in


@pytest.fixture
def cut_off_redis(settings):
    def cut_off():
        settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"

    return cut_off
