-- Remove a resting table, but only once the database has all of it.
local table_key, deadlines, queued, chat = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local code, expected = ARGV[1], ARGV[2]

if redis.call('HGET', table_key, 'version') ~= expected or redis.call('HEXISTS', queued, code) == 1 then
  return 0
end
redis.call('DEL', table_key, chat)
redis.call('ZREM', deadlines, code)
return 1
