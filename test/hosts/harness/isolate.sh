#!/bin/sh
# Usage: isolate.sh <folder to stand in for /etc> <command>...
# Runs the command as process 1 of private network (loopback only), mount and PID namespaces, so that nothing it starts
# outlives it. Replacing /etc hides machine-wide client settings. Linux only; needs root.
set -eu
PATH=/usr/sbin:/usr/bin:/sbin:/bin
export PATH
exec unshare --net --mount --pid --fork --kill-child --mount-proc \
  sh -ec 'ip link set lo up; mount --bind "$1" /etc; shift; exec "$@"' sh "$@"
