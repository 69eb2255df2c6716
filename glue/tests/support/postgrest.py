"""Calls a function with statements of the form that PostgREST generates for /rpc/NAME.

The forms follow `txVarQuery`, `callPlanToQuery` and `mainCall` in PostgREST's source.
"""

import json

from psycopg import sql

_SELECT_SIGNATURE = """
    select p.provolatile <> 'v', p.proretset, t.typtype = 'c' or p.proargmodes is not null, (
      select json_object_agg(a.name, a.type::regtype::text)
      from unnest(p.proargnames, p.proargtypes) a (name, type) where a.type is not null
    )
    from pg_proc p join pg_type t on t.oid = p.prorettype
    where p.pronamespace::regnamespace::text = %s and p.proname = %s
"""


def _build_source_query(function, types, arguments, method, is_composite):
    """Return the query that calls `function`, and its parameters."""
    fields = [{"name": sql.Identifier(name), "type": sql.SQL(types[name])} for name in arguments]

    def join_arguments(template):
        return sql.SQL(", ").join(sql.SQL(template).format(**field) for field in fields)

    if method == "POST" and arguments:
        prefix = sql.SQL(
            "(select %s::json as json_data) payload,"
            " lateral (select {} from json_to_record(payload.json_data) as _({}) limit 1) body, lateral"
        ).format(join_arguments("{name}"), join_arguments("{name} {type}"))
        call = sql.SQL("{}({})").format(function, join_arguments("{name} := body.{name}"))
        parameters = [json.dumps(arguments)]
    else:
        prefix = sql.SQL("")
        call = sql.SQL("{}({})").format(function, join_arguments("{name} := %s::{type}"))
        parameters = [None if value is None else str(value) for value in arguments.values()]

    template = (
        "select call.* from {} {} call" if is_composite else "select call.* from {} (select {} scalar) call"
    )
    return sql.SQL(template).format(prefix, call), parameters


def call_rpc(connection, name, arguments, *, role, claims=None, headers=None, method="POST"):
    """Call the qualified function `name` in the open transaction of `connection`. Return the parsed body."""
    schema, function = name.split(".")
    is_stable, is_set, is_composite, types = connection.execute(
        _SELECT_SIGNATURE, [schema, function]
    ).fetchone()
    if method == "GET" or is_stable:
        connection.execute("set transaction read only")

    role_settings = connection.execute("select unnest(rolconfig) from pg_roles where rolname = %s", [role])
    settings = dict(setting.split("=", 1) for (setting,) in role_settings) | {
        "search_path": f"{schema}, public",
        "role": role,
        "request.jwt.claims": json.dumps((claims or {}) | {"role": role}),
        "request.method": method,
        "request.headers": json.dumps(headers or {}),
    }
    connection.execute(
        "select " + ", ".join(["set_config(%s, %s, true)"] * len(settings)),
        [text for setting in settings.items() for text in setting],
    )

    source, parameters = _build_source_query(
        sql.Identifier(schema, function), types, arguments, method, is_composite
    )
    aggregate = "json_agg(result)" if is_composite else "json_agg(result.scalar)"
    body = f"coalesce({aggregate}, '[]')" if is_set else f"coalesce({aggregate} -> 0, 'null')"
    query = sql.SQL("with source as ({}) select {} from (select source.* from source) result")
    return connection.execute(query.format(source, sql.SQL(body)), parameters).fetchone()[0]
