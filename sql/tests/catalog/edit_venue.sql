-- booking.edit_venue
\ir ../support/setup.psql
select plan(20);
\ir fixtures.psql

-- A change of price.
\ir ../support/case.psql
select set_up_venue();
select results_eq(
  $$
    select e.version, c.action, c.key, c.before::jsonb, c.after::jsonb
    from booking.edit_venue('club', get_token('owner'), 1, '{"services": {"game": {"price": "120"}}}', idempotency_key => 'k') e,
      unnest(e.changes) c
  $$,
  $$ values (2, 'changed', 'services.game.price', '"100.00"'::jsonb, '"120.00"'::jsonb) $$,
  'edit_venue returns the next version and the change'
);
select is((select price from stored.services), 12000::bigint, 'edit_venue stores the price');
select results_eq(
  $$ select actor_role, actor_id, data -> 'changes' from stored.events where type = 'venue.applied' and data -> 'version' = '2' $$,
  $$
    values ('owner', get_id('owner'), '[{"action": "changed", "key": "services.game.price", "before": "100.00", "after": "120.00"}]'::jsonb)
  $$,
  'edit_venue logs who changed what'
);
select is(
  (booking.edit_venue('club', get_token('owner'), 1, '{"services": {"game": {"price": "120"}}}', idempotency_key => 'k')).changes,
  array[('changed', 'services.game.price', '"100.00"', '"120.00"')::booking.venue_change],
  'edit_venue replays its response for the same idempotency key'
);
select throws_without_changes(
  $$ select booking.edit_venue('club', get_token('owner'), 1, '{"tenant": {"name": "Stale"}}') $$,
  'version_conflict', 'edit_venue rejects a stale version'
);
select throws_field(
  $$ select booking.edit_venue('club', get_token('owner'), null, '{}') $$, 'version', 'edit_venue requires a version'
);

-- Null in a patch.
\ir ../support/case.psql
select set_up_venue('{"discount_codes": {"A": {"percent_off": 5}, "B": {"percent_off": 5}, "C": {"percent_off": 5}}}');
select patch_venue('{"services": {"game": {"deposit_percent": null}}, "discount_codes": {"a": null, "b": {"percent_off": 7}, "Z": null}}');
select is((select deposit_percent from stored.services), 100, 'edit_venue restores the default of a key that is null');
select set_eq(
  $$ select code, percent_off from stored.discount_codes where not retired $$, $$ values ('B', 7), ('C', 5) $$,
  'edit_venue removes an entry that is null, and matches discount codes in any letter case'
);
select patch_venue('{"discount_codes": null}');
select is_empty($$ select from stored.discount_codes where not retired $$, 'edit_venue empties a section that is null');

-- Hours that exclude a booking and an unpaid hold.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('uma', '2027-03-02 10:00'), add_hold('ben', '2027-03-02 11:00');
select jsonb_build_object('resources', jsonb_build_object('court', build_hours('14:00', '20:00'))) as patch,
  hash_tenant_rows() as hash_before \gset
select results_eq(
  format(
    $$ select e.version, c.id, c.reason from booking.edit_venue('club', get_token('owner'), 1, %L, true) e, unnest(e.conflicts) c $$,
    :'patch'
  ),
  $$ values (1, get_booking_id('uma'), 'closed'), (1, get_id('ben'), 'closed') $$,
  'a dry run of edit_venue lists the conflicts and keeps the version'
);
select is(hash_tenant_rows(), :'hash_before', 'a dry run of edit_venue changes no row');
select patch_venue(:'patch');
select is((read_hold('ben')).status, 'cancelled', 'edit_venue cancels an unpaid hold in closed time');
select has_no_violations('an edit of the hours');

-- Changes that reach entries which the patch does not mention.
\ir ../support/case.psql
select set_up_venue(build_north_patch());
select patch_venue('{"tenant": {"move_notice_minutes": 90}, "quotas": {"all": {"per_week": 1}}, "locations": {"north": {"fee": "2"}}}');
select results_eq(
  $$ select (policy).move_notice_minutes, has_quotas from stored.services $$, $$ values (90, true) $$,
  'edit_venue updates the services that inherit a policy or gain a quota'
);
select is((select fee from stored.sites where location = 'north'), 200::bigint, 'edit_venue updates the sites of a location');
select patch_venue('{"resources": {"court": {"location": "north"}}}');
select results_eq(
  $$ select location::text collate "default", cardinality(resources) from stored.sites $$, $$ values ('north', 2) $$,
  'edit_venue rebuilds the sites of a service whose resource moves'
);
select patch_venue('{"tenant": {"currency": "JPY"}}');
select results_eq(
  $$ select s.price, t.fee from stored.services s, stored.sites t $$, $$ values (100::bigint, 2::bigint) $$,
  'edit_venue converts every amount to the minor units of a new currency'
);

-- The rows that an edit locks.
\ir ../support/case.psql
select set_up_club();
create temporary table lock_counts as select code, lock_count from stored.resources;
create temporary view locked_resources as
select code from stored.resources r join lock_counts c using (code) where r.lock_count <> c.lock_count;
select patch_venue('{"services": {"game": {"price": "1"}}, "discount_codes": {"A": {"percent_off": 5}}}');
select is_empty('table locked_resources', 'edit_venue locks no resource for a price or a discount code');
select patch_venue(jsonb_build_object('resources', jsonb_build_object('court2', build_hours('14:00', '20:00'))));
select set_eq('table locked_resources', array['court2'], 'edit_venue locks only the resource whose hours change');
select patch_venue('{"services": {"lesson": {"also": [{"resources": ["anouk"]}]}}}');
select set_eq('table locked_resources', array['court2', 'bruno'], 'edit_venue locks only the resource that a service loses');

\ir ../support/teardown.psql
