#!/bin/sh
# debian_packages.sh list PREFIX                 lists the available packages with that prefix
# debian_packages.sh install PACKAGE...          installs the packages; requires root
# debian_packages.sh unpack DIR PACKAGE...       unpacks the packages and missing dependencies; not for root
set -eu
action=$1
shift

if [ "$(id -u)" != 0 ]; then
  # The system's package lists may be empty or stale, and only root can update them, so use temporary ones.
  temp_directory=$(mktemp -d)
  trap 'rm -rf "$temp_directory"' EXIT
  mkdir -p "$temp_directory/lists/partial" "$temp_directory/archives/partial"
  export APT_CONFIG="$temp_directory/apt.conf"
  printf 'Dir::State::Lists "%s/lists"; Dir::Cache "%s"; Debug::NoLocking "true";\n' \
    "$temp_directory" "$temp_directory" >"$APT_CONFIG"
fi
apt-get update -qq >&2

case $action in
  list)
    apt-cache pkgnames "$1"
    ;;
  install)
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
    ;;
  unpack)
    output_directory=$1
    shift
    mkdir -p "$output_directory"
    apt-get install -qq --download-only --reinstall --no-install-recommends "$@"
    for package in "$temp_directory"/archives/*.deb; do
      dpkg --extract "$package" "$output_directory"
    done
    ;;
esac
