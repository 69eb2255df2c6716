-- booking_ops.create_sign_in_link
\ir ../support/setup.psql
select plan(2);

-- A customer's email.
\ir ../support/case.psql
select set_up_venue(), booking_ops.set_public_url('club', 'https://example.com'), add_customer('amara');
select booking_ops.create_sign_in_link('club', email => 'amara@example.com') as link \gset
select is(
  (booking.sign_in('club', null, code => split_part(:'link', '#sign_in=', 2))).id,
  get_id('amara'), 'create_sign_in_link returns a link whose code signs the customer in'
);
select throws_field(
  $$ select booking_ops.create_sign_in_link('club', email => 'amara@example.com', staff => true) $$,
  'email', 'create_sign_in_link rejects a staff link for an email that no API key has'
);

\ir ../support/teardown.psql
