#!/bin/sh
# repair_redis.sh CHECKER FOLDER [COMMAND...]
#
# Cuts a torn end off the append-only file in Redis's FOLDER, keeping a copy, and then runs COMMAND.
# CHECKER is redis-check-aof or valkey-check-aof.
#
# A power cut can leave half a commit at the end of the file. Redis would cut it off by itself, but leaves the
# transaction open as it does so, and the start after that one then replays the wrong commands.
# This is a shell script so that it also runs in Redis's own container, which has no Python.
set -eu
checker=$1
folder=$2
shift 2
kept_copies=3

if [ -f "$folder/appendonlydir/appendonly.aof.manifest" ]; then
    files=$folder/appendonlydir
    entry=$files/appendonly.aof.manifest
else # Before Redis 7 it is one file.
    files=$folder/appendonly.aof
    entry=$files
fi

if ! command -v "$checker" >/dev/null; then
    echo "$checker was not found, so Redis's files were not checked." >&2
elif [ -s "$entry" ] && ! "$checker" "$entry" >/dev/null 2>&1; then
    copy=$(mktemp -d "$folder/before-repair-$(date -u +%Y%m%d-%H%M%S)-XXXXXX")
    cp -Rp "$files" "$copy" || { rm -r "$copy"; exit 1; }
    sync
    if echo y | "$checker" --fix "$entry" >"$copy/report" 2>&1; then
        echo "Redis's append-only file had a torn end, as after a power cut, and was repaired. The original is in $copy." >&2
    else
        echo "Redis's append-only file is damaged and could not be repaired. See $copy/report." >&2
        exit 1
    fi
    printf '%s\n' "$folder"/before-repair-* | sort -r | tail -n "+$((kept_copies + 1))" | while read -r old; do
        rm -r "$old"
    done
fi
[ $# -eq 0 ] || exec "$@"
