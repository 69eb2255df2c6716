-- booking_ops.apply_venue: validation errors
\ir ../support/setup.psql
select plan(108);

-- Returns a merge patch that sets the dotted path to the JSON text value.
create function build_patch(path text, value text) returns jsonb language sql as $$
  select (string_agg(format('{"%s": ', part), '') || value || repeat('}', count(*)::integer))::jsonb
  from string_to_table(path, '.') part
$$;

-- One invalid value in a valid definition. The error's field is path followed by field_suffix.
\ir ../support/case.psql
select set_up_venue();
select hash_tenant_rows() as hash_before \gset
select throws_field(
  format('select booking_ops.apply_venue(build_venue(%L))', build_patch(path, value)),
  path || field_suffix, format('apply_venue rejects %s = %s', path, value)
)
from (values
  ('colour', '1', ''), ('tenant.colour', '1', ''), ('locations', '[]', ''), ('locations.main', '1', ''),
  ('locations.a b', '{}', ''), ('locations.MAIN', '{}', ''),
  ('tenant.code', '"Club"', ''), ('tenant.currency', 'null', ''), ('tenant.currency', '"XXX"', ''),
  ('tenant.currency', '"BGN"', ''), ('tenant.name', '" "', ''),
  ('tenant.return_url', '"javascript:x"', ''), ('tenant.hold_minutes', '0', ''), ('tenant.hold_minutes', '"10"', ''),
  ('tenant.max_hold_minutes', '65', ''), ('tenant.tiers', '[" "]', ''), ('tenant.tiers', format('["%s"]', repeat('x', 201)), ''),
  ('locations.main.time_zone', '"UTC+9"', ''), ('locations.main.time_zone', '"Asia/Atlantis"', ''),
  ('locations.main.fee', '5', ''), ('locations.main.fee', '"-5"', ''), ('locations.main.fee', '"1,000"', ''),
  ('locations.main.fee', '"1.005"', ''), ('locations.main.fee', '"1000000"', ''),
  ('locations.main.closures', '[{"from": "2027-03-03", "to": "2027-03-01"}]', '[1].to'),
  ('locations.main.closures', '[{"from": "2027-03-03T10:00Z", "to": "2027-03-04"}]', '[1].from'),
  ('resources.court.location', '"moon"', ''), ('resources.court.capacity', '1.5', ''), ('resources.court.hours', '{"a": 1}', ''),
  ('resources.court.hours', '[null]', '[1]'),
  ('resources.court.hours', '[{"days": ["mo"], "from": "08:00", "to": "09:00"}]', '[1].days'),
  ('resources.court.hours', '[{"days": ["mon"], "from": "8am", "to": "09:00"}]', '[1].from'),
  ('resources.court.hours', '[{"days": ["mon"], "from": "24:00", "to": "09:00"}]', '[1].from'),
  (
    'resources.court.hours',
    '[{"days": ["sun"], "from": "22:00", "to": "02:00"}, {"days": ["mon"], "from": "01:00", "to": "09:00"}]', '[2]'
  ),
  ('resources.court.exceptions', '[{"date": "2027-02-30", "from": "08:00", "to": "09:00"}]', '[1].date'),
  ('services.game.resources', '[]', ''), ('services.game.resources', '["moon"]', ''), ('services.game.price', 'null', ''),
  ('services.game.deposit_percent', '101', ''), ('services.game', '{"included_guests": 3, "max_guests": 2}', '.max_guests'),
  ('tenant.tax_percent', '100', ''), ('tenant.tax_percent', '"-1"', ''), ('tenant.tax_percent', '"8.87501"', ''),
  ('tenant.tax_included', '"yes"', ''),
  ('tenant.payment_methods', '[]', ''), ('tenant.payment_methods', '"card"', ''), ('tenant.delayed_hold_hours', '337', ''),
  ('tenant.late_payment_credit', '"-1"', ''), ('tenant.late_payment_credit', '"0.001"', ''),
  ('tenant.credit_valid_days', '0', ''),
  ('tenant.offer_minutes', '0', ''), ('tenant.tiers', '[]', ''), ('tenant.move_notice_minutes', '-1', ''),
  ('tenant.move_return', '"cash"', ''),
  ('tenant.no_show_credit_percent', '101', ''), ('tenant.cancellation', '{"notice_minutes": 1}', ''),
  ('tenant.cancellation', '[{"return_percent": 50}]', '[1].notice_minutes'),
  ('tenant.cancellation', '[{"notice_minutes": 1, "return_percent": 101}]', '[1].return_percent'),
  ('tenant.cancellation', '[{"notice_minutes": 1, "return_percent": 1, "as": "cash"}]', '[1].as'),
  ('tenant.cancellation', '[{"notice_minutes": 1, "return_percent": 1}, {"notice_minutes": 1, "return_percent": 2}]', ''),
  ('services.game.cancellation', '[{"notice_minutes": 1, "return_percent": 1}, {"notice_minutes": 1, "return_percent": 2}]', ''),
  ('services.game.move_return', '"cash"', ''), ('services.game.move_notice_minutes', '-1', ''),
  ('services.game.no_show_credit_percent', '-1', ''),
  ('services.game.places', '2', ''), ('services.game.durations', '[0]', ''), ('services.game.waitlist', '1', ''),
  ('services.game.check_in', '1', ''),
  ('services.game', '{"seats": 4, "durations": [30]}', '.seats'), ('services.game.also', '[{"resources": ["moon"]}]', ''),
  ('services.game.rates', '[{"price": "1", "tier": "gold"}]', ''), ('services.game.rates', '[{"from": "08:00"}]', '[1].price'),
  ('services.game.releases', '[{"days_ahead": 1, "tier": "gold"}]', ''),
  ('services.game.releases', '[{"days_ahead": -1}]', '[1].days_ahead'),
  ('resources.court.other_locations', '["main"]', ''), ('resources.court.other_locations', '["moon"]', ''),
  ('resources.court.travel_minutes', '-1', ''),
  ('quotas.peak', '{"per_week": -1}', '.per_week'), ('quotas.peak', '{"per_week": 1, "tiers": ["gold"]}', '.tiers'),
  ('quotas.peak', '{"per_week": 1, "services": ["moon"]}', '.services'),
  ('quotas.peak', '{"per_week": 1, "times": [{"days": ["mon"], "from": "08:00"}]}', '.times[1].to'),
  ('packs.ten', '{"visits": 10}', '.price'), ('packs.ten', '{"price": "1"}', ''),
  ('packs.ten', '{"price": "0", "visits": 10}', ''),
  ('packs.ten', '{"price": "1", "visits": 10, "value": "2"}', ''), ('packs.ten', '{"price": "1", "value": "0"}', ''),
  ('packs.ten', '{"price": "1", "visits": 0}', '.visits'),
  ('packs.ten', '{"price": "1", "visits": 1, "valid_days": 0}', '.valid_days'),
  ('packs.ten', '{"price": "1", "visits": 1, "services": ["moon"]}', '.services'),
  ('discount_codes.X', '{"percent_off": 5, "max_seats": 0}', '.max_seats'),
  ('discount_codes.X', '{"percent_off": 5, "counts": "people"}', '.counts'),
  ('add_ons.towel', '{"price": "1", "services": ["moon"]}', '.services'),
  ('discount_codes.X', '{}', ''), ('discount_codes.X', '{"percent_off": 5, "amount_off": "5"}', ''),
  ('discount_codes.X', '{"amount_off": "0"}', ''),
  ('discount_codes.X', '{"percent_off": 5, "valid_from": "2027-03-02", "valid_until": "2027-03-01"}', '.valid_until'),
  ('stripe_accounts.main', '{"secret_key_env": "sk_test_1", "webhook_secret_env": "B"}', '.secret_key_env'),
  ('stripe_accounts.main', '{"secret_key_env": "A", "webhook_secret_env": "B", "starts_at": "soon"}', '.starts_at'),
  (
    'stripe_accounts',
    '{"a": {"secret_key_env": "A", "webhook_secret_env": "B"}, "b": {"secret_key_env": "A", "webhook_secret_env": "B"}}',
    '.b.starts_at'
  )
) invalid_values (path, value, field_suffix);
select is(hash_tenant_rows(), :'hash_before', 'apply_venue changes no row when it rejects a value');

-- A Stripe account without a return URL.
\ir ../support/case.psql
select set_up_venue();
select hash_tenant_rows() as hash_before \gset
select throws_field(
  $$
    select booking_ops.apply_venue(build_venue('{
      "tenant": {"return_url": null}, "stripe_accounts": {"a": {"secret_key_env": "A", "webhook_secret_env": "B"}}
    }'))
  $$,
  'tenant.return_url', 'apply_venue requires return_url for a Stripe account when there is no public URL'
);
select is(hash_tenant_rows(), :'hash_before', 'apply_venue changes no row when return_url is missing');

-- An invalid embed origin.
\ir ../support/case.psql
select set_up_venue();
select throws_field(
  format('select booking_ops.apply_venue(build_venue(%L))', build_patch('tenant.embed_origins', jsonb_build_array(origin)::text)),
  'tenant.embed_origins', format('apply_venue rejects the embed origin %L', origin)
)
from unnest(array['*', 'example.com', 'https://example.com/', 'https://a.com; script-src *']) origin;

-- A price with three decimals in a currency that has none.
\ir ../support/case.psql
select throws_field(
  $$ select booking_ops.apply_venue(build_venue('{"tenant": {"currency": "JPY"}}', game => '{"price": "3.000"}')) $$,
  'services.game.price', 'apply_venue rejects the ambiguous JPY price 3.000'
);

-- A new currency after the first hold.
\ir ../support/case.psql
select set_up_venue(), add_hold('amara', '2027-03-02 10:00');
select throws_field(
  $$ select booking_ops.apply_venue(build_venue('{"tenant": {"currency": "EUR"}}')) $$,
  'tenant.currency', 'apply_venue rejects a change of currency once a hold exists'
);

\ir ../support/teardown.psql
