import asyncio
import copy

import pytest
from channels_redis.pubsub import RedisPubSubChannelLayer
from django.conf import settings
from redis.exceptions import RedisError

from blackjack_site.logs import DropRepeats, NameTheSetting
from harness.site import RedisServer


async def test_a_group_is_heard_again_after_redis_restarts_and_the_outage_is_one_line(caplog):
    filters = [NameTheSetting(), DropRepeats()]
    config = copy.deepcopy(settings.CHANNEL_LAYERS["default"]["CONFIG"])
    with RedisServer(durable=False) as redis, caplog.filtering(filters[0]), caplog.filtering(filters[1]):
        config["hosts"][0]["address"] = redis.url
        layer = RedisPubSubChannelLayer(**config)
        channel = await layer.new_channel()
        await layer.group_add("lobby", channel)
        heard = asyncio.create_task(layer.receive(channel))

        redis.kill()
        with pytest.raises(RedisError):
            await layer.group_send("lobby", {"type": "lost"})
        await asyncio.sleep(1.5)
        redis.start()

        async with asyncio.timeout(30):
            while not heard.done():
                await layer.group_send("lobby", {"type": "back"})
                await asyncio.sleep(0.1)
        await layer.flush()
    assert heard.result() == {"type": "back"}
    assert caplog.messages == ["Chat and the lobby are waiting for Redis."]
