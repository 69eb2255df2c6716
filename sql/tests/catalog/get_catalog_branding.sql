-- booking.get_catalog: the colour, descriptions and addresses
\ir ../support/setup.psql
select plan(9);

-- A venue that has every key.
\ir ../support/case.psql
select set_up_venue('{
  "tenant": {"color": "#0B6E4F", "description": " <b>Club</b>\r\nSince 1921 "},
  "locations": {"main": {"description": "Free parking", "address": "1 Main Street\nLisbon"}},
  "resources": {"court": {"description": "Clay"}},
  "services": {"game": {"description": "Singles or doubles"}},
  "add_ons": {"balls": {"price": "5", "description": "A can of four"}},
  "packs": {"ten": {"price": "100", "visits": 10, "description": "Ten games"}}
}');
select is(
  array[color, description, locations[1].address],
  array['#0b6e4f', e'<b>Club</b>\nSince 1921', e'1 Main Street\nLisbon'],
  'get_catalog returns the colour in lower case, and trimmed text with LF line endings'
)
from booking.get_catalog('club', null);
select is(
  array[
    locations[1].description, resources[1].description, services[1].description, add_ons[1].description,
    packs[1].description
  ],
  array['Free parking', 'Clay', 'Singles or doubles', 'A can of four', 'Ten games'],
  'get_catalog returns the description of each entry'
)
from booking.get_catalog('club', null);

select set_up_venue('{"tenant": {"description": " "}, "services": {"game": {"description": "Doubles"}}}');
select is(services[1].description, 'Doubles', 'get_catalog returns a changed description')
from booking.get_catalog('club', null);
select is(
  num_nonnulls(color, description, locations[1].description, locations[1].address, resources[1].description), 0,
  'get_catalog returns null for removed and blank values'
)
from booking.get_catalog('club', null);

-- Invalid values.
\ir ../support/case.psql
select throws_field(
  $$ select set_up_venue('{"tenant": {"color": "#0b6e4f; display: none"}}') $$,
  'tenant.color', 'apply_venue rejects a color with text after its six digits'
);
select throws_field(
  $$ select set_up_venue('{"tenant": {"color": "green"}}') $$, 'tenant.color', 'apply_venue rejects a colour name'
);
select throws_field(
  $$ select set_up_venue('{"locations": {"main": {"address": "1 Main Street\rLisbon"}}}') $$,
  'locations.main.address', 'apply_venue rejects an address with a control character'
);
select throws_field(
  $$ select set_up_venue(jsonb_build_object('tenant', jsonb_build_object('description', repeat('é', 2001)))) $$,
  'tenant.description', 'apply_venue rejects a tenant description of 2,001 characters'
);
select lives_ok(
  $$ select set_up_venue(jsonb_build_object('tenant', jsonb_build_object('description', repeat('é', 2000)))) $$,
  'apply_venue accepts a tenant description of 2,000 characters'
);

\ir ../support/teardown.psql
