"""The files in releases/VERSION, which `make record` writes with that release's own code."""

import json
import lzma
import subprocess
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from slotkeeper.cli.relocation.archive import read_archive
from slotkeeper.db.connect import connect
from slotkeeper.db.sources import SQL_ROOT
from slotkeeper.devtools.postgres.programs import find_programs

RELEASES_DIRECTORY = Path(__file__).parent / "releases"


@dataclass(frozen=True)
class Recording:
    directory: Path

    def __str__(self):
        return self.directory.name

    def read_json(self, name):
        return json.loads(self._read_text(f"{name}.json.xz"))

    def write_json(self, name, value):
        self._write_text(f"{name}.json.xz", json.dumps(value))

    def get_archive_path(self, tenant):
        return self.directory / f"{tenant}.zip"

    def dump_database(self, name, admin_url):
        command = [find_programs().bin / "pg_dump", admin_url]
        dump = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
        # An older psql rejects these two commands.
        lines = [line for line in dump.split("\n") if not line.startswith(("\\restrict", "\\unrestrict"))]
        self._write_text(f"{name}.sql.xz", "\n".join(lines))

    def restore_database(self, name, admin_url):
        options = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", "--file=-"]
        subprocess.run(
            [find_programs().bin / "psql", *options, admin_url],
            input=self._read_text(f"{name}.sql.xz"),
            stdout=subprocess.DEVNULL,
            encoding="utf-8",
            check=True,
        )

    def _read_text(self, file_name):
        return lzma.decompress((self.directory / file_name).read_bytes()).decode()

    def _write_text(self, file_name, text):
        (self.directory / file_name).write_bytes(lzma.compress(text.encode()))


def list_recordings():
    return [Recording(directory) for directory in sorted(RELEASES_DIRECTORY.iterdir())]


def send_request(stack, request):
    """`request` has the `method`, `path`, `headers` and `body` of a recorded request."""
    return stack.http.request(
        request["method"], stack.url + request["path"], headers=request["headers"], content=request["body"]
    )


def import_archive(database, path, sql_root=SQL_ROOT):
    with connect(database.owner_url) as owner, path.open("rb") as file:
        return read_archive(owner, file, sql_root)


def read_manifest(archive_path):
    with ZipFile(archive_path) as archive:
        return json.loads(archive.read("manifest.json"))
