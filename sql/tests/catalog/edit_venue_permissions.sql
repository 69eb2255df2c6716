-- booking.edit_venue: the operator's keys and managers
\ir ../support/setup.psql
select plan(26);
\ir fixtures.psql

-- An owner and the operator's keys.
\ir ../support/case.psql
select set_up_venue(), set_up_venue(build_operator_patch());
select throws_without_changes(format('select patch_venue(%L)', patch), 'forbidden', 'edit_venue rejects an owner''s ' || patch)
from unnest(array[
  '{"tenant": {"code": "other"}}', '{"tenant": null}', '{"stripe_accounts": null}',
  '{"stripe_accounts": {"main": {"api_base": "https://example.com"}}}', '{"slack": {"desk": {"url_env": "HIDDEN_URL"}}}',
  '{"slack": {"desk": {"url_env": null}}}', '{"slack": {"copy": {"bookings": true}}}', '{"slack": null}',
  '{"google_calendars": {"all": {"calendar_id": "other"}}}'
]) patch;
select is(
  ((patch_venue('{"slack": {"desk": {"bookings": false}}}')).changes[1]).key, 'slack.desk.bookings',
  'edit_venue changes what a Slack channel receives'
);
select set_up_venue(merge_patch(build_operator_patch(), '{"slack": {"desk": {"url_env": "HIDDEN_TOO", "bookings": false}}}'));
select is_empty($$ select from stored.events where data::text ~ 'HIDDEN' $$, 'the event log omits the operator''s keys');

-- A manager of the location north.
\ir ../support/case.psql
select set_up_venue(build_north_patch()), add_key('manager', locations => '{north}'), add_key('reporter');
select is(
  cardinality((patch_venue('{
    "locations": {"north": {"closures": [{"from": "2027-03-03", "to": "2027-03-03"}]}},
    "resources": {"hall": {"hours": [], "exceptions": [{"date": "2027-03-04", "from": "10:00", "to": "12:00"}]}}
  }', 'manager')).changes),
  3, 'edit_venue lets a manager change the hours, exceptions and closures of their location'
);
select throws_without_changes(
  format('select patch_venue(%L, ''manager'')', patch), 'forbidden', 'edit_venue rejects a manager''s ' || patch
)
from unnest(array[
  '{"resources": {"court": {"hours": []}}}', '{"resources": {"court": {"location": "north", "hours": []}}}',
  '{"resources": {"hall": {"capacity": 2}}}', '{"resources": {"hall": null}}',
  '{"resources": {"hall": {"hours": [{"days": ["mon"], "from": "10:00", "to": "12:00", "capacity": 50}]}}}',
  '{"resources": {"hall": {"exceptions": [{"date": "2027-03-04", "from": "10:00", "to": "12:00", "capacity": 50}]}}}',
  '{"resources": {"new": {"location": "north", "hours": []}}}', '{"locations": {"north": {"fee": "1"}}}',
  '{"locations": {"main": {"closures": [{"from": "2027-03-03", "to": "2027-03-03"}]}}}',
  '{"services": {"game": {"price": "1"}}}', '{"tenant": {"name": "Mine"}}', '{"services": null}'
]) patch;
select patch_venue('{"resources": {"hall": {"hours": [{"days": ["mon"], "from": "10:00", "to": "12:00", "capacity": 50}]}}}');
select lives_ok(
  $$ select patch_venue(
    '{"resources": {"hall": {"hours": [{"days": ["tue"], "from": "10:00", "to": "12:00", "capacity": 50}]}}}', 'manager'
  ) $$,
  'edit_venue lets a manager use a capacity that an owner has set'
);
select throws_code($$ select patch_venue('{}', 'reporter') $$, 'forbidden', 'edit_venue rejects a reporter');

\ir ../support/teardown.psql
