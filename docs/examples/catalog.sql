-- booking_ops.apply_venue
select jsonb_object_keys(booking_ops.apply_venue('{
  "tenant": {"code": "school", "currency": "EUR"},
  "locations": {"porto": {"time_zone": "Europe/Lisbon"}},
  "resources": {"piano": {"location": "porto", "hours": [{"days": ["mon"], "from": "09:00", "to": "18:00"}]}},
  "services": {"lesson": {"resources": ["piano"], "minutes": 60, "price": "40.00"}}
}')) as result_key;

-- booking.get_catalog
select s.code, s.minutes, s.price, c.currency from booking.get_catalog('club', null) c, unnest(c.services) s;

-- booking_ops.get_cors_origins
select booking_ops.get_cors_origins('club');

-- booking_ops.get_embed_origins
select booking_ops.get_embed_origins('club');

-- booking_ops.get_logo_image
select from booking.set_logo('club', :'owner_key', 'UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==');
select version, media_type, length(image) from booking_ops.get_logo_image('club');

-- booking.remove_logo
select url is null as is_removed from booking.remove_logo('club', :'owner_key');

-- booking.set_logo
select * from booking.set_logo('club', :'owner_key', 'UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==');

-- booking_ops.set_public_url
select from booking_ops.set_public_url('club', 'https://tennis.example.com');
select split_part(booking_ops.create_sign_in_link('club', 'ada@example.com'), '#', 1) as sign_in_page;

-- booking_ops.venue_keys
select key, kind, required, fallback from booking_ops.venue_keys() where section = 'cancellation_tier';

-- booking.get_venue
select version, venue #> '{locations}' as locations from booking.get_venue('club', :'owner_key');

-- booking.edit_venue
select c.action, c.key
from booking.get_venue('club', :'owner_key') v,
  booking.edit_venue('club', :'owner_key', v.version, '{"discount_codes": {"AUTUMN": {"percent_off": 15}}}') e,
  unnest(e.changes) c;

-- booking.list_venue_keys
select key, kind, required, "default", choices from booking.list_venue_keys('club', :'owner_key')
where section = 'cancellation_tier';

-- booking_ops.export_venue
select booking_ops.apply_venue(booking_ops.export_venue('club')) -> 'changes' as changes;
