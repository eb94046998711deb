-- Claim the tables that are due by moving their deadlines on: if this worker dies, they fall due again.
-- Also notices when nobody has been watching the deadlines. Returns when that last ended, and the codes.
local deadlines, uptime = KEYS[1], KEYS[2]
local now, retry_at, limit, outage_ms, was_cut_off = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4]), ARGV[5]

local unwatched_ms = tonumber(now) - tonumber(redis.call('HGET', uptime, 'watched') or '0')
if was_cut_off == '1' or unwatched_ms > outage_ms then
  redis.call('HSET', uptime, 'watched', now, 'resumed', now)
elseif unwatched_ms > outage_ms / 3 then
  redis.call('HSET', uptime, 'watched', now)
end

local due = redis.call('ZRANGEBYSCORE', deadlines, '-inf', now, 'LIMIT', 0, limit)
for _, code in ipairs(due) do
  redis.call('ZADD', deadlines, retry_at, code)
end
return {redis.call('HGET', uptime, 'resumed') or '0', due}
