-- booking_ops.get_logo_image
\ir ../support/setup.psql
select plan(2);

-- One of two tenants has a logo.
\ir ../support/case.psql
select set_up_venue();
select from booking.set_logo('club', get_token('owner'), '/9j/4A==');
select from booking_ops.apply_venue(build_venue('{"tenant": {"code": "school"}}'));
select results_eq(
  $$ select media_type, image from booking_ops.get_logo_image('club') $$,
  $$ values ('image/jpeg', '\xffd8ffe0'::bytea) $$, 'get_logo_image returns the stored bytes and their media type'
);
select is_empty(
  $$ select * from booking_ops.get_logo_image('school') $$, 'get_logo_image returns no row for a tenant without a logo'
);

\ir ../support/teardown.psql
