-- Claim the tables whose deadlines have passed, by moving those deadlines a little into the future.
-- Other workers then leave them alone, and if this worker dies they simply fall due again.
-- Also detect an outage, which may have disconnected players: nobody polled the deadlines for a while,
-- or the number of workers changed. Returns the time at which the last outage ended, and the claimed codes.
local deadlines, uptime, workers = KEYS[1], KEYS[2], KEYS[3]
local now, retry_at, limit, outage_ms, was_cut_off = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4]), ARGV[5]
local fresh_lease, clock_tolerance_ms = ARGV[6], tonumber(ARGV[7])

-- Count workers in two ways. A killed one loses its subscription at once. One that is frozen or unreachable
-- keeps its subscription, but stops renewing its lease.
local listening = redis.call('PUBSUB', 'NUMSUB', workers)[2]
local headcount = listening .. ' ' .. redis.call('ZCOUNT', workers, fresh_lease, '+inf')
local unwatched_ms = tonumber(now) - tonumber(redis.call('HGET', uptime, 'watched') or '0')
local clock_went_back = unwatched_ms < -clock_tolerance_ms
if clock_went_back then
  -- Every deadline is now too far ahead. A table corrects its own when it is next looked at.
  for _, code in ipairs(redis.call('ZRANGE', deadlines, 0, -1)) do
    redis.call('ZADD', deadlines, now, code)
  end
end
local headcount_changed = headcount ~= redis.call('HGET', uptime, 'headcount')
if was_cut_off == '1' or unwatched_ms > outage_ms or headcount_changed or clock_went_back then
  redis.call('HSET', uptime, 'watched', now, 'resumed', now, 'headcount', headcount)
elseif unwatched_ms > outage_ms / 3 then
  redis.call('HSET', uptime, 'watched', now)
end

local due = redis.call('ZRANGEBYSCORE', deadlines, '-inf', now, 'LIMIT', 0, limit)
for _, code in ipairs(due) do
  redis.call('ZADD', deadlines, retry_at, code)
end
return {redis.call('HGET', uptime, 'resumed') or '0', due}
