-- Count one use of a quota. The count expires a fixed time after the first use.
local uses = redis.call('INCR', KEYS[1])
-- It has longer left than that if the clock has been set back.
if uses == 1 or redis.call('TTL', KEYS[1]) > tonumber(ARGV[1]) then
  redis.call('EXPIRE', KEYS[1], ARGV[1])
end
return uses
