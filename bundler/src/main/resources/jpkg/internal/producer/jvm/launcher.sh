#!/bin/sh
# A JVM app that jpkg packaged. The first start unpacks it into <cache>/<name>/<digest>/files.
# All of that happens in a subshell, so the app gets the environment and the streams as they came.
# The build appends these functions, the command that starts the JVM, and the payload:
#   jpkg_settings      sets name, digest, script_size, pack_size, pack_sum, runtime_place and listed_size
#   jpkg_each_file F   calls F TEST PATH SIZE [OFFSET]; the runtime's files have no place of their own
#   jpkg_list          runs ls -l on the files, whose sizes add up to listed_size
#   jpkg_dump_app, jpkg_dump_runtime, jpkg_locale
# shellcheck disable=SC2154,SC2317,SC3067 # dash, bash, zsh, ksh and busybox all have test -O.

jpkg_fail() {
  printf '%s: %s\n' "$name" "$*" >&2
  exit 1
}

# Java reads paths in the locale's encoding. On macOS that is always UTF-8.
jpkg_use_utf8() {
  [ -d /System/Library ] || case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) export JPKG_USER_LC_ALL="${LC_ALL-}" LC_ALL=C.UTF-8 ;;
  esac
}

jpkg_use_utf8_for() {
  case $1 in *[!\ -~]*) jpkg_use_utf8 ;; esac
}

# What lies in these folders gets run, so they serve only if nobody else can write to them.
jpkg_claim() {
  for level; do
    [ -d "$level" ] || mkdir -p "$level" 2>/dev/null
    [ -O "$level" ] && [ ! -h "$level" ] || return
  done
  modes=$(ls -ldn "$@") || return
  case $newline$modes in
    *"$newline"[!d]* | *"$newline"d????w* | *"$newline"d???????w*) return 1 ;;
  esac
}

# Sets `missing` if a file is gone.
jpkg_check() {
  test "$1" "$jpkg_files/$2" || missing=yes
}

# One process gives all sizes. Unlike wc, no ls reads the files for them.
jpkg_has_full_size() (
  cd "$jpkg_files" || exit
  set -f
  total=0 IFS=$newline
  for line in $(jpkg_list 2>/dev/null); do
    IFS=' '
    # shellcheck disable=SC2086 # Its columns.
    set -- $line
    total=$((total + $5))
  done
  [ "$total" = "$listed_size" ]
)

jpkg_is_whole() {
  missing=
  jpkg_each_file jpkg_check
  [ -z "$missing" ] && jpkg_has_full_size
}

jpkg_cut() {
  tail -c "+$((script_size + $1 + 1))" <"$self" | head -c "$2"
}

jpkg_write() {
  [ $# = 4 ] || return 0
  file=$draft/files/$2
  [ -d "${file%/*}" ] || mkdir -p "${file%/*}" || exit
  if [ "$3" = 0 ]; then true; else jpkg_cut "$4" "$3"; fi >"$file" || exit
}

# Nothing is ever taken away from a folder that another start may be using.
jpkg_mend() {
  file=$jpkg_files/$2
  test "$1" "$file" && [ $(($(wc -c <"$file"))) = "$3" ] && return
  mkdir -p "${file%/*}" && mv -f "$draft/files/$2" "$file" || exit
}

jpkg_is_undamaged() {
  [ $(($(wc -c <"$self"))) = $((script_size + pack_size)) ] || return
  command -v cksum >/dev/null || return 0
  sum=$(jpkg_cut 0 "$pack_size" 2>/dev/null | cksum)
  [ "${sum%%[!0-9]*}" = "$pack_sum" ]
}

# Fills a draft, and renames it into place. It prints only why it failed.
jpkg_unpack() {
  trap 'rm -rf "$draft"' EXIT
  trap 'exit 1' HUP INT TERM
  true >"$draft/program" && chmod +x "$draft/program" || exit
  [ -x "$draft/program" ] || { echo 'programs may not run from there (noexec)' && exit 1; }
  mkdir -p "$draft/files/runtime" || exit
  # shellcheck disable=SC2086 # Two numbers.
  jpkg_cut $runtime_place | gzip -dc | (cd "$draft/files/runtime" && tar -xmf -) || exit
  jpkg_each_file jpkg_write
  jpkg_is_undamaged || exit
  if [ -d "$jpkg_files" ] || ! mv "$draft/files" "$version/" 2>/dev/null; then
    jpkg_is_whole && return
    # The archive knows the jars by their times.
    rm -f "$jpkg_files/classes.jsa"
    jpkg_each_file jpkg_mend
  fi
}

# Linux lets nobody open a running program for writing, even from another container. Elsewhere ps tells.
jpkg_is_running() {
  [ -f "$1" ] || return
  true >>"$1" || return 0
  case $newline$(ps -Aww -o args) in *"$newline$1 "*) ;; *) return 1 ;; esac
} 2>/dev/null

# The mark is as old as the last start, and a server may have run ever since.
jpkg_remove_unused() {
  find "${version%/*}"/*/used -prune -mtime +30 2>/dev/null | while IFS= read -r mark; do
    case $mark in "${version%/*}"/????????????????????/used) ;; *) continue ;; esac
    jpkg_is_running "${mark%/used}/files/runtime/bin/java" || rm -rf "${mark%/used}"
  done
}

# Fails if the app can't live under this folder, so that the next one is tried.
jpkg_install_in() {
  case $1 in [!/]* | *:*) return 1 ;; esac
  version=$1/$name/$digest
  jpkg_files=$version/files
  [ -d "$version" ] || { jpkg_claim "$1" && jpkg_claim "$1/$name"; } || return
  jpkg_claim "$1" "$1/$name" "$version" || return
  true 2>/dev/null >"$version/used"
  jpkg_is_whole && return
  draft=$(mktemp -d "$version/draft.XXXXXX" 2>/dev/null) || return
  why=$(jpkg_unpack 2>&1)
  # Another start may have finished first, and taken this one's draft away.
  if ! jpkg_is_whole; then
    jpkg_is_undamaged || jpkg_fail 'this executable is damaged or cut short. Download it again.'
    jpkg_fail "can't unpack into $version: ${why%%"$newline"*}
Set JPKG_APP_CACHE to a folder that has room, and where programs may run."
  fi
  rm -rf "$version"/draft.* 2>/dev/null
  jpkg_remove_unused
  return 0
}

jpkg_install() {
  if [ -n "${JPKG_APP_CACHE-}" ]; then
    named=$JPKG_APP_CACHE
    case $named in [!/]*) named=$PWD/$named ;; esac
    [ ! -h "$named" ] || named=$(cd -P "$named" 2>/dev/null && pwd) || named=/dev/null
    jpkg_install_in "$named" || jpkg_install_in "$named/jpkg-apps-$(id -u)" && return
  fi
  caches=${XDG_CACHE_HOME:-${HOME:+$HOME/.cache}}
  [ ! -d /System/Library ] || caches=${HOME:+$HOME/Library/Caches}
  [ -n "$caches" ] && jpkg_install_in "$caches/jpkg-apps" && return
  user=$(id -u)
  for temporary in "${TMPDIR:-/tmp}" /tmp; do
    own=$temporary/jpkg-apps-$user
    # Somebody else may have taken that name.
    for candidate in "$own" "$own".??????; do
      case $candidate in *'?') continue ;; esac
      jpkg_install_in "$candidate" && return
    done
    case $own in [!/]* | *:*) continue ;; esac
    candidate=$(mktemp -d "$own.XXXXXX" 2>/dev/null) && jpkg_install_in "$candidate" && return
  done
  jpkg_fail 'found no private folder to unpack into. Set JPKG_APP_CACHE to a folder that you can write to.'
}

jpkg_dump() {
  "$jpkg_files/runtime/bin/java" -Xshare:dump -XX:-UsePerfData -XX:SharedArchiveFile="$draft/classes.jsa" "$@"
}

# Makes the class-data archive, which runs none of the app's code. If that can't be done, an empty
# file says so. A start that finds another at work goes on without it.
jpkg_archive_classes() {
  read -r holder <"$version/archiving" && [ "$holder" != $$ ] && kill -0 "$holder" && return
  echo $$ >"$version/archiving" || return
  rm -rf "$version"/archive.*
  draft=$(mktemp -d "$version/archive.XXXXXX") || return
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  jpkg_locale
  jpkg_dump_app -XX:ExtraSharedClassListFile="$jpkg_files/classes.txt" || jpkg_dump_runtime ||
    true >"$draft/classes.jsa"
  mv -f "$draft/classes.jsa" "$jpkg_files/classes.jsa"
  rm -rf "$draft" "$version/archiving"
}

# Prints the folder that holds the app and its runtime.
jpkg_prepare() {
  jpkg_settings
  self=$0
  newline='
'
  PATH=/usr/bin:/bin${PATH:+:$PATH}
  unset TAR_OPTIONS GZIP CLICOLOR_FORCE BLOCK_SIZE LS_BLOCK_SIZE TIME_STYLE
  umask 077
  jpkg_install
  [ -f "$jpkg_files/classes.jsa" ] || jpkg_archive_classes >/dev/null 2>&1
  printf %s "$jpkg_files"
} </dev/null
