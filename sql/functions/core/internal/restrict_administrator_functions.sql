-- Revokes EXECUTE on each function of booking_ops that calls require_administrator from every role except its owner,
-- whose privileges slotkeeper_owner inherits. Each deploy calls it, because default privileges and repair.sql grant
-- every function of booking_ops to slotkeeper_server.
create or replace function booking_core.restrict_administrator_functions()
returns void
language plpgsql set search_path = pg_catalog, pg_temp
as $$
declare
  v_function regprocedure;
  v_grantee  text;
begin
  for v_function, v_grantee in
    select distinct p.oid, case when a.grantee = 0 then 'public' else a.grantee::regrole::text end
    from pg_proc p, aclexplode(p.proacl) a
    where p.pronamespace = 'booking_ops'::regnamespace and a.grantee <> p.proowner
      and strpos(p.prosrc, 'booking_core.require_administrator()') > 0
  loop
    execute format('revoke execute on function %s from %s cascade', v_function, v_grantee);
  end loop;
end
$$;
