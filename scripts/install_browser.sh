#!/bin/sh
# Installs Chromium for the browser tests if it is missing. Without root or apt, prints instructions.
set -eu
command -v "${SLOTKEEPER_TEST_BROWSER:-chromium-headless-shell}" >/dev/null && exit 0
command -v "${SLOTKEEPER_TEST_BROWSER:-chromium}" >/dev/null && exit 0

if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
  echo "Installing chromium-headless-shell"
  exec "$(dirname "$0")/debian_packages.sh" install chromium-headless-shell fonts-liberation
fi
echo "The browser tests need Chromium. On Debian: sudo apt-get install chromium-headless-shell" >&2
echo "Or set the path of an installed browser: make test SLOTKEEPER_TEST_BROWSER=/path/to/chrome" >&2
exit 1
