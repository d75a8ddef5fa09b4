#!/bin/sh
# made by jpkg
# Installs into ~/.local/bin, or into the folder that --dir or INSTALL_DIR names.
set -eu

title=@TITLE@
commands=@COMMANDS@
# A line for each build: its platform, its SHA-256 and its address.
builds=@BUILDS@

fail() {
  printf 'error: %s\n' "$1" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null 2>&1
}

# The platforms whose builds run here, the best first.
platforms() {
  case $(uname -m) in
    x86_64 | amd64) cpu=x64 ;;
    aarch64 | arm64) cpu=arm64 ;;
    *) cpu=$(uname -m) ;;
  esac
  case $(uname -s) in
    Linux)
      if ldd --version 2>&1 | grep -q musl; then echo "alpine-$cpu"; else echo "linux-$cpu"; fi
      ;;
    Darwin)
      # Under Rosetta, uname says x86_64.
      if [ "$cpu" = arm64 ] || [ "$(sysctl -n hw.optional.arm64 2>/dev/null)" = 1 ]; then
        echo macos-arm64 macos-x64
      else
        echo macos-x64
      fi
      ;;
    MINGW* | MSYS* | CYGWIN*) fail "on Windows, use install.ps1" ;;
    *) echo "$(uname -s)-$cpu" ;;
  esac
}

download() {
  if has curl; then
    curl -fsSL -o "$2" "$1"
  elif has wget; then
    wget -q -O "$2" "$1"
  else
    fail "curl or wget is needed"
  fi
}

checksum() {
  if has sha256sum; then
    sha256sum
  elif has shasum; then
    shasum -a 256
  else
    fail "sha256sum or shasum is needed"
  fi
}

# All work is in a function, so that a script that was cut short on its way does nothing.
main() {
  folder=${INSTALL_DIR:-}
  while [ $# -gt 0 ]; do
    case $1 in
      --dir=?*) folder=${1#--dir=} ;;
      --dir)
        [ -n "${2:-}" ] || fail "--dir needs a folder"
        folder=$2
        shift
        ;;
      *) fail "unknown argument $1; the only option is --dir FOLDER" ;;
    esac
    shift
  done
  [ -n "$folder" ] || folder=${HOME:?name a folder with --dir}/.local/bin
  case $folder in /*) ;; *) folder=$PWD/$folder ;; esac

  wanted=$(platforms)
  for platform in $wanted; do
    if build=$(printf '%s' "$builds" | grep "^$platform "); then break; fi
  done
  [ -n "$build" ] || fail "$title has no build for ${wanted%% *}"
  build=${build#* }
  url=${build#* }

  mkdir -p "$folder" || fail "can't make $folder; name another with --dir"
  # Inside the folder, so that a rename can replace a command that is running.
  work=$(mktemp -d "$folder/.install.XXXXXX") || fail "can't write to $folder; name another with --dir"
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' HUP INT TERM
  download "$url" "$work/archive" || fail "can't download $url"
  sum=$(checksum <"$work/archive")
  [ "${sum%% *}" = "${build%% *}" ] || fail "the checksum of $url is wrong, so nothing was installed"

  mkdir "$work/files"
  tar -xzof "$work/archive" -C "$work/files"
  for name in $commands; do
    [ ! -d "$folder/$name" ] || fail "$folder/$name is a folder"
  done
  for name in $commands; do
    mv -f "$work/files/$name" "$folder/$name"
  done
  printf 'Installed %s in %s: %s\n' "$title" "$folder" "$commands"
  case :$PATH: in
    *:"${folder%/}":* | *:"${folder%/}"/:*) ;;
    *) printf '%s is not on your PATH. Add it in the profile of your shell.\n' "$folder" ;;
  esac
}

main "$@"
