"""The reference of booking_report, from the comments on its views and columns."""

from collections.abc import Iterator

import psycopg

from reference.markdown import format_table

_INTRODUCTION = """\
The views of the schema `booking_report`. [Reporting and foreign keys](../guides/reporting.md) explains how to
get access, and which filters use an index. Join views on `tenant` as well as on an id or a code. A minor unit
is the smallest unit of a currency, such as a cent."""

_VIEWS_QUERY = """
    select c.relname, obj_description(c.oid, 'pg_class'),
           json_agg(json_build_array(attname, typname, col_description(c.oid, attnum)) order by attnum)
    from pg_class c
    join pg_attribute a on a.attrelid = c.oid
    join pg_type t on t.oid = a.atttypid
    where c.relnamespace = 'booking_report'::regnamespace and c.relkind = 'v'
    group by c.oid
    order by c.relname
"""
_TYPE_NAMES = {"int4": "integer", "int8": "bigint", "bool": "boolean"}


def render_views(database_url: str) -> Iterator[str]:
    with psycopg.connect(database_url) as connection:
        views = connection.execute(_VIEWS_QUERY).fetchall()
    yield _INTRODUCTION
    for view_name, view_description, columns in views:
        yield f"## booking_report.{view_name}"
        yield view_description
        yield format_table(
            ["Column", "Type", "Description"],
            (
                [f"`{name}`", f"`{_TYPE_NAMES.get(type_name, type_name)}`", description]
                for name, type_name, description in columns
            ),
        )
