-- booking_ops.set_public_url
\ir ../support/setup.psql
select plan(1);

-- A URL with a trailing slash.
\ir ../support/case.psql
select set_up_venue();
select from booking_ops.set_public_url('club', url => 'https://example.com/');
select is(
  (select public_url from stored.tenants), 'https://example.com', 'set_public_url stores the URL without its trailing slash'
);

\ir ../support/teardown.psql
