-- booking.create_customer
select id, name, email from booking.create_customer('club', :'owner_key', 'Hana', 'hana@example.com');

-- booking.get_customer
select name, email, version from booking.get_customer('club', :'owner_key', :'customer_id');

-- booking_ops.issue_subject_token
select role, name
from booking.get_me('club', booking_ops.issue_subject_token('club', 'user-7', 'hana@example.com', 'Hana'));

-- booking.list_customers
select c.name, c.email
from booking.list_customers('club', :'owner_key', search => 'ada') page, unnest(page.items) c;

-- booking.set_customer_reference
select name, external_id
from booking.set_customer_reference('club', :'owner_key', :'customer_id', external_id => 'crm-42');

-- booking.update_customer
select name, tier, version
from booking.update_customer('club', :'owner_key', :'customer_id', tier => 'member');
