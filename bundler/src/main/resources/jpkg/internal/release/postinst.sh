#!/bin/sh
set -e

case $1 in configure | abort-upgrade | abort-deconfigure | abort-remove) ;; *) exit 0 ;; esac

# dpkg sets DPKG_ROOT when it installs into another system without entering it.
root=${DPKG_ROOT:-}
if ! grep -q '^@USER@:' "$root/etc/passwd"; then
  useradd ${root:+--prefix "$root"} --system --user-group --no-create-home --no-log-init \
    --home-dir '/var/lib/@NAME@' --shell /usr/sbin/nologin '@USER@'
fi

# The home is no file of the package, so neither an upgrade nor removal touches it.
if [ ! -e "$root/var/lib/@NAME@" ]; then
  mkdir -p "$root/var/lib/@NAME@"
  chmod 750 "$root/var/lib/@NAME@"
  chown "$(grep '^@USER@:' "$root/etc/passwd" | cut -d: -f3,4)" "$root/var/lib/@NAME@"
fi

# A service that the administrator has disabled stays so.
if deb-systemd-helper --quiet was-enabled '@NAME@.service'; then
  deb-systemd-helper enable '@NAME@.service' >/dev/null || true
else
  deb-systemd-helper update-state '@NAME@.service' >/dev/null || true
fi
if [ -z "$root" ] && [ -d /run/systemd/system ]; then
  systemctl --system daemon-reload >/dev/null || true
  deb-systemd-invoke restart '@NAME@.service' >/dev/null || true
fi
