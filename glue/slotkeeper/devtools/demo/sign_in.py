"""Creates sign-in links to the staff console of a demo tenant."""

from slotkeeper.db.connect import Connection

OWNER_EMAIL = "owner@example.com"

_CREATE_KEY_IF_MISSING = """
    select booking.create_key(%(tenant)s, %(key)s, name => 'Demo owner', role => 'owner', email => %(email)s)
    where not exists (
      select from unnest((booking.list_keys(%(tenant)s, %(key)s, "limit" => 1000)).items) k
      where k.email = %(email)s and k.revoked_at is null
    )
"""


def create_console_link(connection: Connection, tenant: str, owner_key: str) -> str:
    connection.execute(_CREATE_KEY_IF_MISSING, {"tenant": tenant, "key": owner_key, "email": OWNER_EMAIL})
    [(link,)] = connection.execute(
        "select booking_ops.create_sign_in_link(%s, %s, true)", [tenant, OWNER_EMAIL]
    )
    return str(link)
