"""Registers hooks for the tenants of a Stack."""


def add_hook(venue, kind, body):
    """Registers a function with the PL/pgSQL statements `body` and the argument `r`. Returns its name."""
    name = f"public.{kind}_{venue.code}"
    result_type = "bigint" if kind == "price" else "text"
    venue.stack.query_as_admin(f"""
        create or replace function {name}(r booking.hook_request) returns {result_type}
        language plpgsql as $$ begin {body}; end $$
    """)
    venue.stack.query_as_admin("select booking_ops.set_hook(%s, %s, %s)", venue.code, kind, name)
    return name
