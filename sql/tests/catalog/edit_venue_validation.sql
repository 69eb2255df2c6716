-- booking.edit_venue: validation errors and limits
\ir ../support/setup.psql
select plan(13);
\ir fixtures.psql

-- Several errors in one patch.
\ir ../support/case.psql
select set_up_venue();
select bag_eq(
  $$
    select list_error_fields($call$ select patch_venue('{
      "tenant": {"hold_minutes": 0, "size": 1, "weight": 2},
      "resources": {"court": {"hours": [{"days": ["mon"], "from": "8am", "to": "09:00"}, {"days": ["mo"], "from": "10:00"}]}},
      "services": {"game": {"price": "x", "resources": ["moon"]}},
      "discount_codes": {"A": {"percent_off": 101}, "B": {}}
    }') $call$)
  $$,
  array[
    'tenant.hold_minutes', 'tenant.size', 'tenant.weight', 'resources.court.hours[1].from', 'resources.court.hours[2].days',
    'resources.court.hours[2].to', 'services.game.price', 'services.game.resources', 'discount_codes.A.percent_off',
    'discount_codes.B'
  ],
  'edit_venue reports each error once, with its path'
);

-- A patch that invalidates an entry which it does not mention.
\ir ../support/case.psql
select set_up_venue(
  '{"tenant": {"tiers": ["gold"]}}', '{"capacity": 2}', '{"places": 2, "rates": [{"tier": "gold", "price": "1"}]}'
);
select throws_field(format('select patch_venue(%L)', patch), field, format('edit_venue rejects %s at %s', patch, field))
from (values
  ('{"resources": {"court": null}}', 'services.game.resources'), ('{"locations": null}', 'resources.court.location'),
  ('{"tenant": {"tiers": null}}', 'services.game.rates'), ('{"resources": {"court": {"capacity": 1}}}', 'services.game.places'),
  ('{"locations": {"MAIN": {"time_zone": "UTC"}}}', 'locations.MAIN'), ('{"services": 1}', 'services'), ('[]', 'patch'),
  ('{"version": 3}', 'version'), ('{"a": [[[[[[[[[1]]]]]]]]]}', 'patch')
) invalid_patches (patch, field);
select throws_field(
  $$ select patch_venue(jsonb_build_object('tenant', jsonb_build_object('name', repeat('x', 1000001)))) $$,
  'patch', 'edit_venue rejects a patch of over 1,000,000 bytes'
);

-- Patches that are each within the size limit.
\ir ../support/case.psql
select set_up_venue();
select jsonb_build_object('per_week', 1, 'tiers', jsonb_agg(lpad(n::text, 200, 'x'))) as quota from generate_series(1, 50) n \gset
select patch_venue(jsonb_build_object('tenant', :'quota'::jsonb - 'per_week'));
select lives_ok(
  format('select patch_venue(%L)', jsonb_build_object('quotas', jsonb_object_agg('a' || n, :'quota'::jsonb))),
  'edit_venue accepts a result of about 600,000 bytes'
) from generate_series(1, 60) n;
select throws_field(
  format('select patch_venue(%L)', jsonb_build_object('quotas', jsonb_object_agg('b' || n, :'quota'::jsonb))),
  'venue', 'edit_venue rejects a result of over 1,000,000 bytes'
) from generate_series(1, 60) n;

\ir ../support/teardown.psql
