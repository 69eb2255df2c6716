-- Defines a wrapper in booking_json for each HTTP operation, and drops the others. Each deploy calls it after defining
-- the functions.
create or replace function booking_core.generate_wrappers()
returns void
language plpgsql set search_path = pg_catalog, pg_temp
as $$
declare
  v_name  text;
  v_stale regprocedure;
begin
  for v_name in select o.name from booking_core.list_http_operations() o loop
    execute booking_core.generate_wrapper_source(v_name);
  end loop;

  -- A wrapper that this transaction did not write belongs to an operation that has been removed.
  for v_stale in
    select p.oid from pg_proc p
    where p.pronamespace = 'booking_json'::regnamespace and age(p.xmin) > 0
  loop
    execute format('drop function %s', v_stale);
  end loop;
end
$$;
