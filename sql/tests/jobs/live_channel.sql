-- booking.live_channel
\ir ../support/setup.psql
select plan(2);

-- Two locations.
\ir ../support/case.psql
select set_up_venue(build_north_patch());
select isnt(
  booking.live_channel('club', null, location => 'main'),
  booking.live_channel('club', null, location => 'north'), 'live_channel returns a different channel for each location'
);
select throws_field(
  $$ select booking.live_channel('club', null, location => 'moon') $$, 'location', 'live_channel rejects an unknown location'
);

\ir ../support/teardown.psql
