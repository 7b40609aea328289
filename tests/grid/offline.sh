#!/bin/sh
# Runs a command where only loopback exists, if this machine allows that. The BOINC client looks up
# its own host name, so that is changed too.
set -eu

enter='ip link set lo up && hostname localhost'
for flags in "--net --uts" "--net --uts --map-root-user"; do
  # shellcheck disable=SC2086 # The flags are several words.
  if unshare $flags sh -c "$enter" 2>/dev/null; then
    exec unshare $flags sh -c "$enter"' && exec "$@"' sh "$@"
  fi
done
exec "$@"
