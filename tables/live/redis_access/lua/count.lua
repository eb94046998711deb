-- Count one use of a quota. The count expires a fixed time after the first use.
local uses = redis.call('INCR', KEYS[1])
if uses == 1 then
  redis.call('EXPIRE', KEYS[1], ARGV[1])
end
return uses
