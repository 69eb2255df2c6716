#!/bin/sh
# Installs wrk and redis-server if they are not on PATH. Without root or apt, prints instructions.
set -eu
missing_programs=
for program in wrk redis-server; do
  command -v "$program" >/dev/null || missing_programs="$missing_programs $program"
done
[ -n "$missing_programs" ] || exit 0

if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
  echo "Installing$missing_programs"
  exec "$(dirname "$0")/debian_packages.sh" install $missing_programs
fi
echo "The benchmark needs$missing_programs. On Debian or Ubuntu: sudo apt-get install$missing_programs" >&2
exit 1
