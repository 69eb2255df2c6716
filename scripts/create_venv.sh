#!/bin/sh
# Creates .venv with pip. Installs Python first if there is no version 3.11 or newer.
set -eu
cd "$(dirname "$0")/.."

has_command() { command -v "$1" >/dev/null; }

find_python() {
  for python in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11} .tools/python/bin/python3; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then return 0; fi
  done
  return 1
}

exit_with_instructions() {
  echo "Slotkeeper needs Python 3.11 or newer, with venv and pip. Install it, then run make again:" >&2
  echo "  Debian, Ubuntu   sudo apt-get install python3-venv" >&2
  echo "  Homebrew         brew install python" >&2
  echo "If it is not on PATH as python3, name it: make PYTHON=/path/to/python" >&2
  exit 1
}

has_pip() { "$python" -c 'import ensurepip' 2>/dev/null; }

if ! { find_python && has_pip; } && has_command apt-get && [ "$(id -u)" = 0 ]; then
  scripts/debian_packages.sh install python3-venv || exit_with_instructions
fi
if ! find_python && has_command micromamba; then
  micromamba create --yes --quiet --prefix "$PWD/.tools/python" --override-channels -c conda-forge 'python>=3.11' pip
fi
find_python || exit_with_instructions

if has_pip; then
  "$python" -m venv --clear .venv
elif has_command apt-get && [ "$(id -u)" != 0 ]; then
  # Debian packages pip separately from Python. Its wheel can install itself without root.
  scripts/debian_packages.sh unpack .tools/pip python3-pip-whl || exit_with_instructions
  "$python" -m venv --clear --without-pip .venv
  for wheel in .tools/pip/usr/share/python-wheels/pip-*.whl; do
    .venv/bin/python "$wheel/pip" install --quiet --no-index "$wheel"
  done
else
  exit_with_instructions
fi
