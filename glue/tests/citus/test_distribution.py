"""Table distribution, call routing and shard isolation on Citus. `make test-citus` runs these."""

import json

import psycopg
import pytest
from psycopg import errors, sql
from psycopg.conninfo import make_conninfo

from slotkeeper.db.migrate import migrate
from support.stack import build_venue_definition

SHARD_QUERY = """
    select shard_name::text, nodename, nodeport from citus_shards
    where shardid = get_shard_id_for_distribution_column('booking_data.holds', %s::text)
"""


def get_shard(venue):
    [row] = venue.stack.query_as_admin(SHARD_QUERY, venue.code)
    return tuple(row.values())


def query_every_node(stack, query):
    results = []
    for url in stack.database.node_urls:
        with psycopg.connect(url) as admin:
            results.append(admin.execute(query).fetchall())
    return results


def test_all_tables_are_colocated_by_tenant(stack):
    assert stack.query_as_admin("""
        select distinct t.distribution_column, t.colocation_id = min(t.colocation_id) over () as is_colocated
        from pg_tables p
        left join citus_tables t on t.table_name = format('%I.%I', p.schemaname, p.tablename)::regclass
        where p.schemaname = 'booking_data'
    """) == [{"distribution_column": "tenant", "is_colocated": True}]


def test_call_is_routed_to_tenant_node(stack):
    venue = stack.create_venue()
    call = "explain select * from booking_json.get_catalog(%s, null, null, null, null, null)"
    with psycopg.connect(stack.database.server_url, autocommit=True) as server:
        plan = str(server.execute(call, [venue.code]).fetchall())
    assert f"port={get_shard(venue)[2]} " in plan


def test_coordinator_call_works_in_autocommit_mode(stack):
    with psycopg.connect(stack.database.server_url, autocommit=True) as server:
        server.execute("select booking_ops.apply_venue(%s)", [json.dumps(build_venue_definition("loft"))])
        [(catalog,)] = server.execute("select to_json(booking.get_catalog('loft', null))")
    assert [service["code"] for service in catalog["services"]] == ["shoot"]


def test_worker_session_memory_does_not_grow_with_call_count(stack):
    venue = stack.create_venue()
    hold = venue.create_hold()
    _, host, port = get_shard(venue)
    url = make_conninfo(stack.database.admin_url, host=host, port=port)
    with psycopg.connect(url, autocommit=True) as node:

        def measure_memory_megabytes(call_count):
            for _ in range(call_count):
                node.execute("select booking.get_hold(%s, %s, %s)", [venue.code, venue.owner_key, hold["id"]])
            return node.execute("select sum(total_bytes) / 1e6 from pg_backend_memory_contexts").fetchone()[0]

        baseline_megabytes = measure_memory_megabytes(20)
        assert measure_memory_megabytes(100) < baseline_megabytes + 2


def test_shard_exposes_only_current_tenant(stack):
    venue = stack.create_venue()
    venue.create_hold()
    name, host, port = get_shard(venue)
    shard = sql.Identifier(*name.split("."))
    with psycopg.connect(make_conninfo(stack.database.admin_url, host=host, port=port)) as node:

        def list_visible_tenants():
            return node.execute(sql.SQL("select tenant from {}").format(shard)).fetchall()

        node.execute("set role slotkeeper_definer")
        assert list_visible_tenants() == []
        node.execute("set slotkeeper.tenant = 'another'")
        assert list_visible_tenants() == []
        node.execute("select set_config('slotkeeper.tenant', %s, false)", [venue.code])
        assert list_visible_tenants() == [(venue.code,)]
        with pytest.raises(errors.InsufficientPrivilege, match="row-level security"), node.transaction():
            node.execute(sql.SQL("update {} set tenant = 'another'").format(shard))
        node.execute("set role slotkeeper_server")
        with pytest.raises(errors.InsufficientPrivilege):
            list_visible_tenants()


def test_tenant_context_ends_with_transaction_on_workers(stack):
    venue = stack.create_venue()
    with psycopg.connect(stack.database.admin_url) as session:
        session.execute("set role slotkeeper_definer")
        session.execute("select booking_core.enter_tenant(%s)", [venue.code])
        assert session.execute("select tenant from booking_data.tenants").fetchall() == [(venue.code,)]
        session.commit()
        assert session.execute("select tenant from booking_data.tenants").fetchall() == []


def test_no_node_grants_execute_to_public(stack):
    query = """
        select proname from pg_proc
        where pronamespace::regnamespace::text in ('booking', 'booking_ops', 'booking_json', 'booking_core')
          and has_function_privilege('public', oid, 'execute')
    """
    assert not any(query_every_node(stack, query))


def test_second_deploy_preserves_booking_and_routing(stack):
    venue = stack.create_venue()
    assert migrate(stack.database.owner_url) == []
    stack.clock.install()
    assert venue.book()["status"] == "confirmed"
    test_call_is_routed_to_tenant_node(stack)


def test_tenant_works_after_shard_move(stack):
    venue = stack.create_venue()
    hold = venue.create_hold()
    name, host, port = get_shard(venue)
    [target_node, *_] = stack.query_as_admin(
        "select * from citus_get_active_worker_nodes() where (node_name, node_port) <> (%s, %s)", host, port
    )
    with psycopg.connect(stack.database.admin_url, autocommit=True) as admin:
        admin.execute(
            "select citus_move_shard_placement(%s, %s, %s, %s, %s::integer, 'block_writes')",
            [int(name.rpartition("_")[2]), host, port, *target_node.values()],
        )
    assert get_shard(venue)[1:] == tuple(target_node.values())
    assert venue.post_hold().status_code == 409
    stack.stripe.pay(venue.open_checkout(hold)["url"])
    assert venue.get_hold(hold)["status"] == "booked"
