"""The released migrations' checksums, and a copy of the SQL tree with one more migration."""

import shutil

from slotkeeper.db.history import read_migrations
from slotkeeper.db.sources import SQL_ROOT, get_packaged_version
from support.sql_tree import SqlTree


def read_released_checksums(root=SQL_ROOT):
    """Return the (file name, checksum) pairs that `make freeze` recorded."""
    lines = (root / "schema/released.sha256").read_text().splitlines()
    return [(name, checksum) for checksum, name in map(str.split, lines)]


def list_modified_migrations(root=SQL_ROOT):
    migrations = read_migrations(root / "schema/migrations").values()
    current = {(migration.name, migration.checksum) for migration in migrations}
    return [name for name, checksum in read_released_checksums(root) if (name, checksum) not in current]


def create_next_release(directory, migration):
    tree = SqlTree(shutil.copytree(SQL_ROOT, directory / "sql", ignore=shutil.ignore_patterns("tests")))
    tree.write_migration(f"V{get_packaged_version() + 1:04}__next.sql", migration)
    return tree
