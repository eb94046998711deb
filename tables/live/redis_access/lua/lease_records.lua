-- Let one worker at a time write records. Two at once would be safe, but would do the work twice.
local records, queued, recorder = KEYS[1], KEYS[2], KEYS[3]
local worker, lease_ms = ARGV[1], ARGV[2]

if redis.call('XLEN', records) == 0 then
  redis.call('DEL', queued)
  return 0
end
-- A lease has longer left than it was given for if the clock has been set back. Its holder may be dead by now.
if (redis.call('GET', recorder) or worker) ~= worker and redis.call('PTTL', recorder) <= tonumber(lease_ms) then
  return 0
end
redis.call('SET', recorder, worker, 'PX', lease_ms)
return 1
