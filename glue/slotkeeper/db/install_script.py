"""Builds the first deploy as one SQL script, for a database that is reachable only with psql."""

from pathlib import Path

from psycopg import sql

from slotkeeper.db.functions import BEGIN_FUNCTIONS, CLOSING_STEPS, list_function_files
from slotkeeper.db.history import CREATE_HISTORY, read_migrations
from slotkeeper.db.migrate import BEGIN_DEPLOY, list_owner_scripts
from slotkeeper.db.sources import SQL_ROOT

_PREAMBLE = """\
-- Installs Slotkeeper in one transaction. Run bootstrap.sql first, then this as slotkeeper_owner.
set client_encoding = 'UTF8';
begin;
set local client_min_messages = warning;
set local role slotkeeper_owner;
do $$ begin
  if to_regnamespace('booking_data') is not null then
    raise exception 'Slotkeeper is already installed here'
      using hint = 'Upgrade it with `slotkeeper migrate`.';
  end if;
end $$;"""


def build_install_script(sql_root: Path = SQL_ROOT) -> str:
    """The script records the migrations as `migrate` does, so that `migrate` can make later upgrades."""
    migrations_directory = sql_root / "schema" / "migrations"
    parts = [_PREAMBLE, BEGIN_DEPLOY, CREATE_HISTORY]
    for migration in read_migrations(migrations_directory).values():
        record = sql.SQL("insert into booking_migrations.applied_files values ({}, {}, {});").format(
            migration.version, migration.name, migration.checksum
        )
        parts += [_read_script(migrations_directory / migration.name), record.as_string()]
    parts += [
        "set local role slotkeeper_definer;",
        BEGIN_FUNCTIONS,
        *map(_read_script, list_function_files(sql_root / "functions").values()),
        *CLOSING_STEPS.values(),
        "set local role slotkeeper_owner;",
        *map(_read_script, list_owner_scripts(sql_root)),
        "commit;\n",
    ]
    return "\n".join(parts)


def _read_script(path: Path) -> str:
    return path.read_text(encoding="utf-8")
