-- booking.list_waitlist
\ir ../support/setup.psql
select plan(2);
\ir fixtures.psql

-- Three entries, of which one has left.
\ir ../support/case.psql
select set_up_club(), add_full_class();
select add_waitlist_entry(name, '2027-03-02 10:00') from unnest('{uma,theo,vera}'::text[]) name;
select from booking.leave_waitlist('club', get_token('theo'), get_id('theo'));
select results_eq(
  $$ select id from booking.list_waitlist('club', get_token('desk'), "from" => '2027-03-02', "to" => '2027-03-03') $$,
  array[get_id('uma'), get_id('vera')], 'list_waitlist returns the waiting entries to staff in order of joining'
);
select is_empty(
  $$ select id from booking.list_waitlist('club', get_token('desk'), "from" => '2027-03-01', "to" => '2027-03-02 10:00') $$,
  'list_waitlist excludes entries that start at the end of the range'
);

\ir ../support/teardown.psql
