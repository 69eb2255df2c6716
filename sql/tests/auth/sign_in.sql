-- booking.sign_in
\ir ../support/setup.psql
select plan(2);

-- A link for an email that no customer has.
\ir ../support/case.psql
select set_up_venue(), booking_ops.set_public_url('club', 'https://example.com');
select register_name('link', null, split_part(booking_ops.create_sign_in_link('club', 'amara@example.com'), '#sign_in=', 2));
select token from booking.sign_in('club', null, code => get_token('link')) \gset
select is(
  (booking.get_customer('club', :'token', (select id from stored.customers))).email,
  'amara@example.com', 'sign_in creates the customer and returns their token'
);
select throws_code(
  $$ select booking.sign_in('club', null, code => get_token('link')) $$,
  'invalid_sign_in', 'sign_in rejects a used code with invalid_sign_in'
);

\ir ../support/teardown.psql
