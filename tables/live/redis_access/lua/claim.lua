-- Claim the tables that are due by moving their deadlines on: if this worker dies, they fall due again.
-- Also notices an outage: nobody watching the deadlines, or a worker coming or going, which cuts players off.
-- Returns when the last one ended, and the codes.
local deadlines, uptime, workers = KEYS[1], KEYS[2], KEYS[3]
local now, retry_at, limit, outage_ms, was_cut_off = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4]), ARGV[5]
local fresh_lease = ARGV[6]

-- A killed worker stops listening at once; one that is frozen or out of reach only stops renewing its lease.
local listening = redis.call('PUBSUB', 'NUMSUB', workers)[2]
local headcount = listening .. ' ' .. redis.call('ZCOUNT', workers, fresh_lease, '+inf')
local unwatched_ms = tonumber(now) - tonumber(redis.call('HGET', uptime, 'watched') or '0')
if was_cut_off == '1' or unwatched_ms > outage_ms or headcount ~= redis.call('HGET', uptime, 'headcount') then
  redis.call('HSET', uptime, 'watched', now, 'resumed', now, 'headcount', headcount)
elseif unwatched_ms > outage_ms / 3 then
  redis.call('HSET', uptime, 'watched', now)
end

local due = redis.call('ZRANGEBYSCORE', deadlines, '-inf', now, 'LIMIT', 0, limit)
for _, code in ipairs(due) do
  redis.call('ZADD', deadlines, retry_at, code)
end
return {redis.call('HGET', uptime, 'resumed') or '0', due}
