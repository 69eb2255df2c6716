-- Disables sequential scans and JIT in every public function; each deploy calls it. A session caches a statement's
-- plan, so a sequential scan chosen for a small table would stay in use after the table grew. A helper is planned with
-- the settings of the first public function that calls it, so all of them must have the same settings.
create or replace function booking_core.pin_planner_settings()
returns void
language plpgsql set search_path = pg_catalog, pg_temp
as $$
declare
  v_function regprocedure;
begin
  for v_function in
    select p.oid from pg_proc p
    where p.pronamespace in ('booking'::regnamespace, 'booking_ops'::regnamespace) and p.prosecdef
  loop
    execute format('alter function %s set enable_seqscan = off set jit = off', v_function);
  end loop;
end
$$;
