-- Row-level security, as slotkeeper_definer, the role that runs the entry points
\ir ../support/setup.psql
select plan(8);

grant usage on schema test to slotkeeper_definer;

-- Creates the tenants club and other, with a paid booking each.
create function set_up_two_tenants() returns void language sql as $$
  select use_tenant('other'), set_up_venue(), add_paid_booking('ivo', '2027-03-02 10:00');
  select use_tenant('club'), set_up_venue(), add_paid_booking('amara', '2027-03-02 10:00')
$$;

-- Returns the tenants whose rows the current role can read, once for each table.
create function list_visible_tenants() returns setof text language plpgsql as $$
declare
  v_table regclass;
begin
  for v_table in
    select oid from pg_class where relnamespace = 'booking_data'::regnamespace and relkind = 'r' and relname <> 'tenant_directory'
  loop
    return query execute format('select distinct tenant collate "default" from %s', v_table);
  end loop;
end $$;

-- No tenant is set.
\ir ../support/case.psql
select set_up_two_tenants();
set local role slotkeeper_definer;
reset slotkeeper.tenant;
select is_empty($$ select list_visible_tenants() $$, 'no table shows a row when slotkeeper.tenant is unset');

-- The tenant is club.
\ir ../support/case.psql
select set_up_two_tenants();
set local role slotkeeper_definer;
set local slotkeeper.tenant = 'club';
select results_eq(
  $$ select distinct list_visible_tenants() $$, array['club'], 'every table shows only the rows of slotkeeper.tenant'
);
select is_empty(
  $$ update booking_data.holds set guests = 9 where tenant = 'other' returning 1 $$, 'an update matches no row of another tenant'
);
select is_empty(
  $$ delete from booking_data.claims where tenant = 'other' returning 1 $$, 'a delete matches no row of another tenant'
);
select throws_like(
  $$ insert into booking_data.keyed_locks (tenant, key) values ('other', 'x') $$,
  '%row-level security%', 'row-level security rejects an insert for another tenant'
);
select throws_like(
  $$ update booking_data.jobs set tenant = 'other' $$,
  '%row-level security%', 'row-level security rejects an update that moves a row to another tenant'
);
select throws_ok(
  $$ update booking_data.events set type = 'x' $$, '42501', null, 'slotkeeper_definer cannot update the event log'
);
select throws_ok($$ delete from booking_data.events $$, '42501', null, 'slotkeeper_definer cannot delete from the event log');

\ir ../support/teardown.psql
