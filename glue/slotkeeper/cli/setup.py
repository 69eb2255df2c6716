"""`slotkeeper setup`."""

from argparse import Namespace

from slotkeeper.cli.database import connect_as_server
from slotkeeper.cli.venues import apply_venue, format_venue_result
from slotkeeper.settings import Settings
from slotkeeper.vault import Vault


def run_setup(options: Namespace) -> None:
    settings = Settings.from_environment()
    with connect_as_server() as connection:
        report = apply_venue(
            connection,
            Vault(settings.encryption_keys),
            options.venue,
            settings.public_url,
            replace_secrets=options.replace_secret,
            dry_run=options.dry_run,
            overwrite_edits=options.overwrite_edits,
        )
    print(*format_venue_result(report, dry_run=options.dry_run), sep="\n")
