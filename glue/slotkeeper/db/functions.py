"""Makes the database's functions match sql/functions.

They are replaced in place, and nothing is dropped with CASCADE, so a user's own views and grants survive
and running calls are not blocked.
"""

import json
import re
from pathlib import Path

from psycopg2.extensions import cursor as Cursor

from slotkeeper.db.deploy_errors import wrap_database_errors
from slotkeeper.errors import UserError

_SCHEMAS = ["booking", "booking_ops", "booking_core"]
_DEFINITION = re.compile(
    rf'^create\s+or\s+replace\s+function\s+({"|".join(_SCHEMAS)})\."?(\w+)"?\s*\(', re.MULTILINE
)

BEGIN_FUNCTIONS = """
-- Unchecked bodies may name functions that come later, so the order of the files does not matter.
set local check_function_bodies = off;
-- Repeated at every deploy, because a dump of only the booking schemas omits default privileges.
alter default privileges revoke execute on functions from public;
"""
# All functions are defined in one round trip, because a migration blocks every call until the deploy commits.
# A DO block has no arguments and no result, so both pass through the setting slotkeeper.definitions.
_DEFINE_IN_PLACE = """
set local slotkeeper.definitions = %s;
do $$
declare
  v_name       text;
  v_path       text;
  v_definition text;
  v_skipped    text[] := '{}';
begin
  for v_name, v_path, v_definition in
    select d ->> 0, d ->> 1, d ->> 2
    from json_array_elements(current_setting('slotkeeper.definitions')::json) d
  loop
    begin
      execute v_definition;
      -- Changed argument types create an overload without an error. to_regproc then returns null.
      if to_regproc(v_name) is null then
        raise ambiguous_function;
      end if;
    exception
      when invalid_function_definition or ambiguous_function then
        v_skipped := v_skipped || v_name;
      when others then
        raise using errcode = sqlstate, message = v_path || ': ' || sqlerrm;
    end;
  end loop;
  perform set_config('slotkeeper.definitions', v_skipped::text, true);
end
$$;
select current_setting('slotkeeper.definitions')::text[];
"""
CLOSING_STEPS = {
    "Pinning the planner's settings": "select booking_core.pin_planner_settings();",
    "Restricting the administrator-only functions": "select booking_core.restrict_administrator_functions();",
    "Generating the JSON wrappers": "select booking_core.generate_wrappers();",
}


def list_function_files(directory: Path) -> dict[str, Path]:
    """Maps each function's qualified name to its file, in path order."""
    files: dict[str, Path] = {}
    for path in sorted(directory.rglob("*.sql")):
        names = [".".join(parts) for parts in _DEFINITION.findall(path.read_text(encoding="utf-8"))]
        if len(names) != 1:
            raise UserError(
                f"{path} must contain exactly one `create or replace function`, in {' or '.join(_SCHEMAS)}."
            )
        if names[0] in files:
            raise UserError(f"{path} defines {names[0]}, and so does {files[names[0]]}.")
        files[names[0]] = path
    return files


def deploy_functions(cursor: Cursor, directory: Path) -> None:
    """Defines every function in `directory`, drops those without a file, and runs CLOSING_STEPS."""
    files = list_function_files(directory)
    cursor.execute(BEGIN_FUNCTIONS)
    signatures = _read_signatures(cursor)
    definitions = {name: path.read_text(encoding="utf-8") for name, path in files.items()}
    for name in _define_in_place(cursor, [(name, str(files[name]), definitions[name]) for name in files]):
        with wrap_database_errors(files[name]):
            _recreate_function(cursor, name, definitions[name], signatures.get(name, []))

    obsolete_signatures = [
        signature for name in signatures if name not in files for signature in signatures[name]
    ]
    with wrap_database_errors("Dropping the functions that no file defines"):
        _drop_functions(cursor, obsolete_signatures)
    for step, statement in CLOSING_STEPS.items():
        with wrap_database_errors(step):
            cursor.execute(statement)


def _read_signatures(cursor: Cursor) -> dict[str, list[str]]:
    # Select only the current role's functions. Others, such as range constructors, belong to a migration.
    cursor.execute(
        """
        select nspname || '.' || proname, array_agg(p.oid::regprocedure::text)
        from pg_proc p
        join pg_namespace n on n.oid = p.pronamespace
        where nspname = any (%s) and pg_get_userbyid(proowner) = current_user
        group by 1
        """,
        [_SCHEMAS],
    )
    return dict(cursor.fetchall())


def _define_in_place(cursor: Cursor, definitions: list[tuple[str, str, str]]) -> list[str]:
    """Returns the names of the functions that it skipped because their arguments or result changed."""
    cursor.execute(_DEFINE_IN_PLACE, [json.dumps(definitions)])
    [(skipped_names,)] = cursor.fetchall()
    return list(skipped_names)


def _recreate_function(cursor: Cursor, name: str, definition: str, signatures: list[str]) -> None:
    """Drops and redefines the function `name`, keeping its grants to named roles."""
    cursor.execute(
        """
        select format('grant execute on function %%s to %%s', %s::text, grantee::regrole)
               || case when is_grantable then ' with grant option' else '' end
        from pg_proc, aclexplode(proacl)
        where oid = any (%s::regprocedure[]) and grantee not in (0, proowner)
        """,
        [name, signatures],
    )
    grants = cursor.fetchall()
    _drop_functions(cursor, signatures)
    cursor.execute(definition)
    for (grant,) in grants:
        cursor.execute(grant)


def _drop_functions(cursor: Cursor, signatures: list[str]) -> None:
    # One statement allows dependencies between the functions. PostgreSQL has already quoted `signatures`.
    if signatures:
        cursor.execute(f"drop function {', '.join(signatures)}")
