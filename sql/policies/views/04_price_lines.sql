create or replace view booking_report.price_lines with (security_barrier) as
select * from (
  with granted as (select tenant from booking_report.tenants)
  select
    h.tenant,
    b.id as booking_id,
    h.starts_at as booking_starts_at,
    b.status as booking_status,
    l.ordinality::integer as line_number,
    l.kind,
    l.code,
    l.name,
    l.quantity,
    l.amount,
    (h.price).currency
  from granted g
  join booking_data.holds h on h.tenant = g.tenant
  join booking_data.bookings b on b.tenant = h.tenant and b.hold_id = h.id
  cross join unnest((h.price).lines) with ordinality l
  where h.booking_id is not null
) granted_rows
where exists (select from booking_report.tenants);

comment on view booking_report.price_lines is
  'The line items of each booking''s current price. Their amounts add up to the booking''s subtotal.';
comment on column booking_report.price_lines.tenant is 'The code of the tenant.';
comment on column booking_report.price_lines.booking_id is 'The id of the booking.';
comment on column booking_report.price_lines.booking_starts_at is 'The current start time of the booking.';
comment on column booking_report.price_lines.booking_status is 'The status of the booking.';
comment on column booking_report.price_lines.line_number is 'The position of the line in the price, from 1.';
comment on column booking_report.price_lines.kind is
  'One of service, location_fee, extra_guests, add_on or retained (the amount that the cancellation policy keeps for '
  'a released part of the booking).';
comment on column booking_report.price_lines.code is 'The code of the service, location or add-on that is charged for.';
comment on column booking_report.price_lines.name is 'The display name of the line item.';
comment on column booking_report.price_lines.quantity is 'The number of units, such as seats or extra guests.';
comment on column booking_report.price_lines.amount is 'The amount for the whole quantity, in minor units.';
comment on column booking_report.price_lines.currency is 'The ISO 4217 code of the currency.';
