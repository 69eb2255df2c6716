import pytest

from slotkeeper.testing.clock import Clock
from support.platform import PLATFORM_KEY
from support.stack import NOW, Stack


@pytest.fixture(scope="module")
def platform_stack(postgres, template):
    """A stack with a platform key, and routes to a second database named big."""
    with (
        postgres.create_database(template) as main_database,
        postgres.create_database(template) as big_database,
    ):
        settings = {
            "SLOTKEEPER_PLATFORM_KEYS": PLATFORM_KEY,
            "SLOTKEEPER_SIGN_UP": "1",
            "SLOTKEEPER_PUBLIC_URL": "https://book.example",
            "SLOTKEEPER_DATABASE_URL_BIG": big_database.server_url,
            "SLOTKEEPER_MIGRATE_URL": main_database.owner_url,
            "SLOTKEEPER_MIGRATE_URL_BIG": big_database.owner_url,
        }
        with Stack.start(main_database, settings) as stack:
            stack.big_database = big_database
            stack.clock.set(NOW)
            Clock(big_database.node_urls).set(NOW)
            yield stack
