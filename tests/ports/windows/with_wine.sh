#!/bin/sh
# Runs a command beside a Wine that stays up, which spares each program seconds. WINEPREFIX must be set.
set -eu

# Wine would offer to download the first two.
export WINEDLLOVERRIDES=mscoree,mshtml= WINEDEBUG=-all LC_ALL=C.UTF-8
mkdir -p "$WINEPREFIX"
trap 'wineserver --kill' EXIT
{
  # A run that was killed leaves its server behind, and a second one would not start.
  wineserver --kill || true
  wineserver --wait
  wineserver --persistent
  wine reg add 'HKCU\Software\Wine\Drivers' /v Graphics /d null /f
  wineserver --kill && wineserver --wait && wineserver --persistent
  # Each test names its own.
  wine reg delete 'HKCU\Volatile Environment' /v LOCALAPPDATA /f
  # Else the desktop would start with some program, outlive it, and hold its pipes open.
  wine notepad &
} >/dev/null 2>&1 </dev/null
"$@"
