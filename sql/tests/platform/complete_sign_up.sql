-- booking_ops.complete_sign_up
\ir ../support/setup.psql
\ir fixtures.psql
select plan(8);

create function add_link(name text) returns void language sql as $$
  select request_link();
  select register_name(name, null, split_part(deliver_link() ->> 'link', '#token=', 2))
$$;

-- Two links for one code.
\ir ../support/case.psql
select add_link('first'), add_link('second');
select throws_code(
  $$ select booking_ops.complete_sign_up(get_token('first') || '0') $$, 'invalid_sign_in', 'complete_sign_up checks the signature'
);
select booking_ops.complete_sign_up(get_token('first')) ->> 'console_url' as console_url \gset
select is(
  (booking.sign_in('club', null, replace(:'console_url', 'https://book.example/club/staff#sign_in=', ''))).role, 'owner',
  'console_url signs the owner in'
);
select results_eq(
  $$ select c.currency, l.time_zone from booking.get_catalog('club', null) c, unnest(c.locations) l $$,
  $$ values ('JPY', 'Asia/Tokyo') $$, 'the tenant has the currency, and one location in the time zone'
);
select throws_code($$ select booking_ops.complete_sign_up(get_token('first')) $$, 'invalid_sign_in', 'a link works once');
select throws_without_changes(
  $$ select booking_ops.complete_sign_up(get_token('second')) $$, 'tenant_exists', 'a second link does not replace the tenant'
);
select throws_without_changes(
  $$ select booking_ops.apply_venue('{"tenant": {"code": "club", "currency": "JPY"}}') $$, 'version_conflict',
  'the file of another business with the same code does not replace the tenant'
);
select lives_ok(
  $$ select booking_ops.apply_venue(jsonb_set(booking_ops.export_venue('club'), '{tenant,name}', '"Club"')) $$,
  'an export of the tenant can be changed and applied'
);

-- An expired link.
\ir ../support/case.psql
select add_link('first'), advance_clock('60 minutes');
select throws_code($$ select booking_ops.complete_sign_up(get_token('first')) $$, 'invalid_sign_in', 'a link lasts 60 minutes');

\ir ../support/teardown.psql
