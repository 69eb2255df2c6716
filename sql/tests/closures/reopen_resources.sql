-- booking.reopen_resources
\ir ../support/setup.psql
select plan(2);

-- A closure is lifted.
\ir ../support/case.psql
select set_up_venue();
select register_name('closure', id) from booking.close_resources('club', get_token('owner'), 'main', '2027-03-02', '2027-03-03');
select from booking.reopen_resources('club', get_token('owner'), get_id('closure'));
select is(get_remaining('2027-03-02 10:00'), 1, 'reopen_resources puts the closed slots back on sale');
select throws_code(
  $$ select booking.reopen_resources('club', get_token('owner'), get_id('closure')) $$,
  'not_found', 'reopen_resources raises not_found for a closure that is already lifted'
);

\ir ../support/teardown.psql
