"""Install this checkout, with the named extras, into the running interpreter's environment.

This is `pip install .[extras]` with one change. pgmigrate requires psycopg2, which builds from
source, and pip cannot substitute psycopg2-binary. So pgmigrate is installed with --no-deps,
and its requirements are listed in PGMIGRATE_REQUIREMENTS.
"""

import argparse
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PGMIGRATE_REQUIREMENTS = ["psycopg2-binary", "PyYAML", "sqlparse"]


def run_pip_install(*arguments: str) -> None:
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.run([*command, "--no-warn-conflicts", *arguments], check=False).returncode:
        sys.exit("pip could not install the Python packages; its message is above.")


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    parser = argparse.ArgumentParser(description="Installs this checkout without requiring a compiler.")
    parser.add_argument("--extra", action="append", default=[], choices=extras)
    parser.add_argument("--editable", action="store_true")
    options = parser.parse_args()

    requirements = project["dependencies"] + [name for extra in options.extra for name in extras[extra]]
    pgmigrate = next(name for name in requirements if name.startswith("yandex-pgmigrate"))
    requirements.remove(pgmigrate)

    run_pip_install(*requirements, *PGMIGRATE_REQUIREMENTS)
    run_pip_install("--no-deps", pgmigrate, *(["--editable"] if options.editable else []), str(ROOT))


if __name__ == "__main__":
    main()
