#!/usr/bin/env bash
# installed_command.sh BUILD_DIR BINDIR: `meson install` installs the command, and it runs from another prefix.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

meson install -C "$1" --no-rebuild --quiet --destdir "$scratch"
"$scratch/$2/knightwalk" 3 2 0 0 | grep --fixed-strings --line-regexp "1/16 = 0.0625"
