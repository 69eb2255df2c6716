import json

import psycopg
import pytest

from slotkeeper.cli.venues import put_stripe_account
from slotkeeper.vault import StripeSecrets, Vault, generate_encryption_key
from support.stack import build_venue_definition


@pytest.fixture
def tenant_settings(database, stack):
    """Settings for a database whose only tenant, loft, has a Stripe account on the simulator."""
    key = generate_encryption_key()
    with psycopg.connect(database.server_url) as server:
        server.execute(
            "select booking_ops.apply_venue(%s, %s)", [json.dumps(build_venue_definition("loft")), stack.url]
        )
        secrets = StripeSecrets("sk_test_loft", ["whsec_loft"])
        put_stripe_account(server, Vault([key]), "loft", "main", secrets, {"api_base": stack.stripe.url})
    return {"SLOTKEEPER_DATABASE_URL": database.server_url, "SLOTKEEPER_ENCRYPTION_KEYS": key}
