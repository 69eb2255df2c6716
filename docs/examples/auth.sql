-- booking.create_key
select name, role, secret from booking.create_key('club', :'owner_key', name => 'My app', role => 'backend');

-- booking_ops.create_sign_in_link
select booking_ops.create_sign_in_link('club', email => 'ada@example.com') as url;

-- booking.get_me
select role, name from booking.get_me('club', :'customer_token');

-- booking.get_permissions
select 'refund_booking' = any (operations) as can_refund from booking.get_permissions('club', :'owner_key');

-- booking_ops.is_unlimited
select booking_ops.is_unlimited('club', :'owner_key');

-- booking.issue_customer_token
select token from booking.issue_customer_token('club', :'owner_key', :'customer_id');

-- booking_ops.issue_key
select name, role, locations
from booking_ops.issue_key('club', 'Front desk', 'manager', locations => '{main}');

-- booking_ops.keys_of
select name, role, revoked_at from booking_ops.keys_of('club');

-- booking.list_keys
select k.name, k.role from booking.list_keys('club', :'owner_key') page, unnest(page.items) k;

-- booking_ops.list_tenants
select * from booking_ops.list_tenants();

-- booking.request_sign_in_link
select * from booking.request_sign_in_link('club', null, email => 'ada@example.com');

-- booking.revoke_key
select name, revoked_at from booking.revoke_key('club', :'owner_key', :'provider_id');

-- booking_ops.rotate_token_secret
select from booking_ops.rotate_token_secret('club');
select token <> :'customer_token' as has_changed
from booking.issue_customer_token('club', :'owner_key', :'customer_id');

-- booking.sign_in
select split_part(booking_ops.create_sign_in_link('club', 'ada@example.com'), '#sign_in=', 2) as code \gset
select role, name from booking.sign_in('club', null, code => :'code');

-- booking.sign_out
select * from booking.sign_out('club', :'customer_token');

-- booking_ops.withdraw_key
select name, revoked_at from booking_ops.withdraw_key('club', :'provider_id');
