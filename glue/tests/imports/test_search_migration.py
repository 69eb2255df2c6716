"""The migration that rebuilds search terms stores the same terms as store_search_terms."""

import psycopg

from slotkeeper.db.sources import SQL_ROOT
from support.stack import expect_json

MIGRATION = SQL_ROOT / "schema/migrations/V0033__imports_and_search.sql"
CUSTOMERS_CSV = """name,email,phone
José María O’Neil-Weiß,j.o+club@example.com,+1 (555) 010-3000
Jörg Sørensen Schroeder,13800138000@example.cn,
ﾔﾏﾀﾞ 花子,,０９０ー１２３４
Bo,bo@example.com,
"""  # noqa: RUF001
TERMS_QUERY = "select customer_id, term from booking_data.search_terms where tenant = %s order by 1, 2"


def test_migration_rebuilds_the_terms_of_every_customer_who_is_not_erased(import_csv, stack, venue):
    import_csv("customers", CUSTOMERS_CSV)
    [bo] = expect_json(venue.get("/customers", venue.owner_key, search="bo@"))["items"]
    expect_json(venue.post(f"/customers/{bo['id']}/erase", venue.owner_key))
    rebuild_script = MIGRATION.read_text(encoding="utf-8").partition("alter table")[0]

    with psycopg.connect(stack.database.owner_url) as owner, owner.transaction(force_rollback=True):
        expected_terms = owner.execute(TERMS_QUERY, [venue.code]).fetchall()
        # One at a time, as a deploy sends them. Citus cannot forward a string of several to its workers.
        for statement in rebuild_script.split(";\n"):
            owner.execute(statement)
        assert owner.execute(TERMS_QUERY, [venue.code]).fetchall() == expected_terms
    assert len({customer_id for customer_id, _ in expected_terms}) == 3
