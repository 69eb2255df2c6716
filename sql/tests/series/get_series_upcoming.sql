-- booking.get_series: upcoming
\ir ../support/setup.psql
select plan(2);

-- Four weekly occurrences. The first has started, the second is cancelled, and the others are beyond the horizon.
\ir ../support/case.psql
select set_up_venue();
select id as series_id from booking.create_series(
  'club', get_token('owner'), 'game', "time" => '10:00', starts_on => '2027-03-02', count => 4, customer => build_contact('uma')
) \gset
select booking.cancel_series('club', get_token('owner'), :'series_id', "on" => '2027-03-09');
select set_clock('2027-03-02 10:00');
select is(
  array(select o.upcoming from unnest((booking.get_series('club', get_token('owner'), :'series_id')).occurrences) o),
  '{false,false,true,true}', 'get_series sets upcoming only for occurrences that have not started and are not cancelled'
);

-- An occurrence that staff finished before its start.
\ir ../support/case.psql
select set_up_venue();
select id as series_id, (occurrences[1]).booking_id from booking.create_series(
  'club', get_token('owner'), 'game', "time" => '12:00', starts_on => '2027-03-01', count => 2, customer => build_contact('uma')
) \gset
select booking.finish_booking('club', get_token('owner'), :'booking_id');
select is(
  array(select o.upcoming from unnest((booking.get_series('club', get_token('owner'), :'series_id')).occurrences) o),
  '{false,true}', 'get_series does not set upcoming for an occurrence that was finished early'
);

\ir ../support/teardown.psql
