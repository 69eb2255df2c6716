-- booking.remove_logo
\ir ../support/setup.psql
select plan(3);

-- A tenant with a logo.
\ir ../support/case.psql
select set_up_venue(), add_key('manager', 'manager');
select from booking.set_logo('club', get_token('owner'), '/9j/4A==');
select throws_code(
  $$ select booking.remove_logo('club', get_token('manager')) $$, 'forbidden', 'remove_logo rejects a manager'
);
select from booking.remove_logo('club', get_token('owner'));
select is((booking.get_catalog('club', null)).logo_url, null, 'remove_logo clears the logo_url of the catalog');
select from booking.remove_logo('club', get_token('owner'));
select is(count(*), 1::bigint, 'remove_logo logs no event when the tenant has no logo')
from stored.events where type = 'logo.removed';

\ir ../support/teardown.psql
