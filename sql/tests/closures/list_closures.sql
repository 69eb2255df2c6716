-- booking.list_closures
\ir ../support/setup.psql
select plan(2);

-- Two closures at main and one at north.
\ir ../support/case.psql
select set_up_venue(build_north_patch());
select from booking.close_resources('club', get_token('owner'), 'main', '2027-03-04', '2027-03-05', reason => 'Painting');
select from booking.close_resources('club', get_token('owner'), 'main', '2027-03-02', '2027-03-03', reason => 'Storm');
select from booking.close_resources('club', get_token('owner'), 'north', '2027-03-02', '2027-03-03', reason => 'Concert');
select results_eq(
  $$ select reason from booking.list_closures('club', get_token('owner'), location => 'main') $$,
  array['Storm', 'Painting'], 'list_closures returns the location''s closures in order of start'
);
select set_clock('2027-03-03');
select results_eq(
  $$ select reason from booking.list_closures('club', get_token('owner'), location => 'main') $$,
  array['Painting'], 'list_closures omits a closure that has ended'
);

\ir ../support/teardown.psql
