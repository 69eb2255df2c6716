-- booking.add_external_calendar
\ir ../support/setup.psql
select plan(9);
\ir fixtures.psql

-- A webcal address.
\ir ../support/case.psql
select set_up_providers();
select register_name('calendar', c.id)
from booking.add_external_calendar('club', get_token('kim'), 'anouk', 'webcal://example.com/secret.ics') c;
select run_job(get_id('calendar'));
select is(get_last_request() ->> 'calendar_url', 'https://example.com/secret.ics', 'the worker reads a webcal address over https');
select is(
  (booking.add_external_calendar('club', get_token('desk'), 'anouk', 'https://example.com/secret.ics')).id, get_id('calendar'),
  'add_external_calendar returns the existing calendar for the same url'
);
select is_empty($$ select from stored.events e where e::text like '%secret.ics%' $$, 'no event contains the address');

-- Invalid requests.
\ir ../support/case.psql
select set_up_providers();
select throws_field(
  format('select booking.add_external_calendar(''club'', get_token(''kim''), ''anouk'', %L)', url),
  'url', 'add_external_calendar rejects the url ' || coalesce(url, 'null')
)
from unnest('{http://example.com/a,https://user@example.com/a,example.com,null}'::text[]) url;
select throws_code($$ select add_calendar(caller => 'lee') $$, 'forbidden', 'add_external_calendar rejects an unlinked provider');
select add_calendar('calendar' || n) from generate_series(1, 5) n;
select throws_code($$ select add_calendar() $$, 'too_many', 'add_external_calendar rejects a resource''s sixth calendar');

\ir ../support/teardown.psql
