-- booking.disable_webhook
\ir ../support/setup.psql
select plan(2);

-- A webhook that is disabled twice.
\ir ../support/case.psql
select set_up_venue();
select register_name('webhook', id) from booking.create_webhook('club', get_token('owner'), 'https://example.com/events');
select is(
  (booking.disable_webhook('club', get_token('owner'), get_id('webhook'))).disabled_at, '2027-03-01 09:00',
  'disable_webhook sets disabled_at'
);
select advance_clock('1 minute');
select is(
  (booking.disable_webhook('club', get_token('owner'), get_id('webhook'))).disabled_at, '2027-03-01 09:00',
  'a repeated disable_webhook keeps the first disabled_at'
);

\ir ../support/teardown.psql
