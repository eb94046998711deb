-- Count one use in a window that opens with the first.
local uses = redis.call('INCR', KEYS[1])
if uses == 1 then
  redis.call('EXPIRE', KEYS[1], ARGV[1])
end
return uses
