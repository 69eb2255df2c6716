#!/bin/sh
# Installs pgbouncer for the pooler tests. Without apt, prints instructions, and those tests are skipped.
set -eu
cd "$(dirname "$0")/.."
PATH=$PWD/.tools/bin:$PATH:/usr/sbin
if command -v pgbouncer >/dev/null; then exit 0; fi

if ! command -v apt-get >/dev/null; then
  echo "Install pgbouncer (Homebrew: brew install pgbouncer) to run the tests behind a pooler." >&2
elif [ "$(id -u)" = 0 ]; then
  scripts/debian_packages.sh install pgbouncer
else
  root=$PWD/.tools/pgbouncer
  scripts/debian_packages.sh unpack "$root" pgbouncer
  mkdir -p .tools/bin
  cat >.tools/bin/pgbouncer <<'LAUNCHER'
#!/bin/sh
root=$(dirname "$0")/../pgbouncer
LD_LIBRARY_PATH=$(printf '%s:' "$root"/usr/lib/*-linux-* "$root"/lib/*-linux-*)$root exec "$root/usr/sbin/pgbouncer" "$@"
LAUNCHER
  chmod +x .tools/bin/pgbouncer
fi
