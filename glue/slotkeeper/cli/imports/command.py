"""`slotkeeper import`."""

from argparse import Namespace

from slotkeeper.cli.database import connect_as_server
from slotkeeper.cli.imports.importer import import_file


def run_import(options: Namespace) -> None:
    with connect_as_server() as connection:
        summary = import_file(
            connection,
            options.file,
            tenant=options.tenant,
            kind=options.kind,
            encoding=options.encoding,
            options={
                "columns": dict(options.column) | dict.fromkeys(options.ignore_column, ""),
                "map": dict(options.map),
                "defaults": dict(options.default),
                "date_format": options.date_format,
                "decimal": options.decimal,
                "override": options.override,
            },
            dry_run=options.dry_run,
        )
    print(summary)
