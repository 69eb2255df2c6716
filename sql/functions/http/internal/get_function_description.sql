-- Returns a function's comment without the route line and the argument lines.
create or replace function booking_core.get_function_description(p_function oid)
returns text
language sql stable
as $$
  select btrim(
    regexp_replace(obj_description(p_function, 'pg_proc'), '(?n)^((GET|POST) /|[a-z0-9_]+: ).*$', '', 'g'), e'\n'
  )
$$;
