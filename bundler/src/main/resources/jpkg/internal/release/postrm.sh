#!/bin/sh
set -e

# /var/lib/@NAME@ holds the app's data, so it stays, and so does the user who owns it.
if [ "$1" = remove ] && [ -z "${DPKG_ROOT:-}" ] && [ -d /run/systemd/system ]; then
  systemctl --system daemon-reload >/dev/null || true
fi
if [ "$1" = purge ]; then
  deb-systemd-helper purge '@NAME@.service' >/dev/null || true
  rm -rf "${DPKG_ROOT:-}/var/cache/@NAME@"
fi
