-- Drop records that are in the database. ARGV is entry id, table code, entry id, table code ...
local records, queued, recorder = KEYS[1], KEYS[2], KEYS[3]

for index = 1, #ARGV, 2 do
  local code = ARGV[index + 1]
  if redis.call('XDEL', records, ARGV[index]) == 1 and redis.call('HINCRBY', queued, code, -1) <= 0 then
    redis.call('HDEL', queued, code)
  end
end
redis.call('DEL', recorder)
return 1
