"""Locates the SQL: inside the package in a wheel, at the top of the repository in a checkout."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent

REPOSITORY_ROOT: Path | None = None if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent.parent
SQL_ROOT = (REPOSITORY_ROOT or _PACKAGE) / "sql"


@cache
def get_packaged_version() -> int:
    """Returns the last migration's number. Cached, because an upgrade may replace the files at run time."""
    return max(int(path.name[1:5]) for path in (SQL_ROOT / "schema" / "migrations").glob("V*.sql"))


@cache
def index_function_modules() -> dict[str, str]:
    """Maps the name of each entry point to its module, which is its directory in sql/functions."""
    return {path.stem: path.parent.name for path in SQL_ROOT.glob("functions/*/*.sql")}


def read_bootstrap_sql(*, citus: bool = False) -> str:
    """Returns the script that creates the roles and extensions."""
    directories = ["schema", "citus"] if citus else ["schema"]
    return "\n".join(
        (SQL_ROOT / directory / "bootstrap.sql").read_text(encoding="utf-8") for directory in directories
    )
