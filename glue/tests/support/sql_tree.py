"""A minimal SQL tree in the layout of sql/, for testing the tools that read it."""

from dataclasses import dataclass
from pathlib import Path

FIRST_MIGRATION = """
create schema booking;
create schema booking_core;
create schema booking_data;
grant usage, create on schema booking, booking_core, booking_data to slotkeeper_definer;
create table booking_data.rooms (code text primary key, tenant text);
alter table booking_data.rooms enable row level security;
create policy all_within_tenant on booking_data.rooms to slotkeeper_definer
  using (tenant = current_setting('slotkeeper.tenant', true));
"""


@dataclass(frozen=True)
class SqlTree:
    root: Path

    @classmethod
    def create(cls, root: Path) -> "SqlTree":
        tree = cls(root)
        tree.write_migration("V0001__rooms.sql", FIRST_MIGRATION)
        tree.write("schema/repair.sql", "select 1;")
        tree.stub_post_deploy_functions()
        return tree

    def stub_post_deploy_functions(self) -> None:
        for name in ("pin_planner_settings", "restrict_administrator_functions", "generate_wrappers"):
            self.write_function(f"booking_core.{name}", "() returns void language sql as ''")

    def write(self, name: str, text: str) -> Path:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def write_migration(self, name: str, text: str = "select 1;") -> Path:
        return self.write(f"schema/migrations/{name}", text)

    def write_function(self, name: str, definition: str) -> Path:
        """Write the file of the function `name`; `definition` starts at its argument list."""
        return self.write(
            f"functions/subject/{name}.sql", f"create or replace function {name}{definition};\n"
        )
