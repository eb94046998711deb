-- Store a table's next version, set its deadline, queue its record and publish its frame.
-- Does nothing and returns 0 if another worker has changed the table since it was read.
local table_key, deadlines, records, queued = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local code, expected, version, state, deadline, record, frame =
  ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5], ARGV[6], ARGV[7]

if (redis.call('HGET', table_key, 'version') or '') ~= expected then
  return 0
end
if record ~= '' then
  redis.call('XADD', records, '*', 'code', code, 'record', record)
  redis.call('HINCRBY', queued, code, 1)
end
if deadline == '' then
  redis.call('ZREM', deadlines, code)
else
  redis.call('ZADD', deadlines, deadline, code)
end
redis.call('HSET', table_key, 'version', version, 'state', state)
redis.call('PUBLISH', table_key, frame)
return 1
