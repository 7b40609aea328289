#!/bin/sh
# Runs a command where only loopback exists, if this machine allows that. The BOINC client looks up
# its own host name, so that is changed too.
# With --not-root first, root runs it as another user who has root's files: `residuum-admin create`
# would else give the machine users and a cron job.
set -eu

if [ "$1" = --not-root ]; then
  shift
  # shellcheck disable=SC2016 # The inner shell expands these.
  set -- sh -c '[ "$(id -u)" != 0 ] || exec unshare --user --map-user=1000 --map-group=1000 "$@"
    exec "$@"' sh "$@"
fi

# With no address but 127.0.0.1, the C library would not even resolve that one for Slurm.
enter='ip link set lo up && ip address add 127.0.0.2/8 dev lo && hostname localhost'
for flags in "--net --uts --ipc" "--net --uts --ipc --map-root-user"; do
  # shellcheck disable=SC2086 # The flags are several words.
  if unshare $flags sh -c "$enter" 2>/dev/null; then
    exec unshare $flags sh -c "$enter"' && exec "$@"' sh "$@"
  fi
done
exec "$@"
