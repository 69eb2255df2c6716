-- booking_ops.allow_hook
set local role slotkeeper_owner;
create schema rules;
create function rules.add_surcharge(r booking.hook_request) returns bigint language sql return r.amount + 500;
select booking_ops.allow_hook('arriving-club', 'price', 'rules.add_surcharge');

-- booking_ops.set_hook
set local role slotkeeper_owner;
create schema rules;
create function rules.limit_guests(r booking.hook_request) returns text language sql
return case when r.guests > 2 and r.local_starts_at::time >= '20:00' then 'At most 2 guests after 20:00.' end;
select booking_ops.set_hook('club', 'validate', 'rules.limit_guests');
