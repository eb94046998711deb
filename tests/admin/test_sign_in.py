import pytest
from django.core.cache import cache
from django.test import Client

from tables.limits import SIGN_INS_PER_ADDRESS


@pytest.fixture(autouse=True)
def limits_on(live, admin_user, settings):
    settings.RATE_LIMITS = True
    cache.clear()


def sign_in(password, address="192.0.2.1"):
    return Client().post("/admin/login/", {"username": "admin", "password": password}, REMOTE_ADDR=address)


@pytest.mark.parametrize("redis_is_up", [True, False])
def test_guessing_is_stopped_for_that_address_alone(cut_off_redis, redis_is_up):
    if not redis_is_up:
        cut_off_redis()
    for _ in range(SIGN_INS_PER_ADDRESS.allowed):
        assert "Please enter the correct username" in sign_in("a guess").text
    refused = sign_in("password")
    assert (refused.status_code, refused["Retry-After"]) == (429, "300")
    assert "Too many sign-in attempts. Wait 5 minutes" in refused.text
    assert sign_in("password", "192.0.2.2").status_code == 302


def test_the_count_is_shared_by_workers_and_runs_out(live):
    sign_in("a guess")
    [key] = live.keys("*sign_ins*")
    assert 0 < live.ttl(key) <= SIGN_INS_PER_ADDRESS.seconds
