"""One command that needs all that a commit needs, since a Redis can answer PING and still be of no use."""

from redis.exceptions import RedisError

from tables.live.redis_access import keys

# The two keys fall in different slots, which a cluster refuses.
_KEYS = (keys.PROBE, keys.DEADLINES)
_SCRIPT = "redis.call('SET', KEYS[1], 1, 'PX', 1000) redis.call('PUBLISH', KEYS[1], '')"
COMMAND = ("EVAL", _SCRIPT, len(_KEYS), *_KEYS)

_ADVICE_BY_SIGN = {
    ("slot", "cluster"): "It is in cluster mode. Use a single server.",
    ("read only", "readonly"): "It is read-only. Use the primary server.",
    ("maxmemory",): "It is out of memory. Raise `maxmemory`.",
    ("permission", "can't access", "can't publish", "can't run"): (
        f"Its user needs the ACL rules `~{keys.PREFIX}* &{keys.PREFIX}* +@all`."
    ),
    ("misconf",): "It cannot write its files. Is its disk full?",
}


def explain(error: RedisError) -> str:
    """What to do about it, followed by Redis's own words."""
    said = str(error).partition(" script: ")[0].strip()
    for signs, advice in _ADVICE_BY_SIGN.items():
        if any(sign in f"{type(error).__name__} {said}".lower() for sign in signs):
            return f"{advice} Redis said: {said}"
    return said
