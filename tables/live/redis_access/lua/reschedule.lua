-- Restore the deadline of a table that was claimed but did not change, unless a commit has set a newer one.
local table_key, deadlines = KEYS[1], KEYS[2]
local code, expected, deadline = ARGV[1], ARGV[2], ARGV[3]

if redis.call('HGET', table_key, 'version') ~= expected then
  return 0
end
if deadline == '' then
  redis.call('ZREM', deadlines, code)
else
  redis.call('ZADD', deadlines, deadline, code)
end
return 1
