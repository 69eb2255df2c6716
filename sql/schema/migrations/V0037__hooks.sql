create schema booking_hooks;
comment on schema booking_hooks is 'One generated wrapper for each registered hook, owned by the owner of the hook.';

alter table booking_data.tenants
  add column validate_hook text,
  add column price_hook    text;
comment on column booking_data.tenants.validate_hook is 'The qualified name of the validate hook, or null. Only its wrapper in booking_hooks is ever called.';
comment on column booking_data.tenants.price_hook is 'The qualified name of the price hook, or null. Only its wrapper in booking_hooks is ever called.';

alter table booking_data.holds add column is_matched_by_contact boolean;
comment on column booking_data.holds.is_matched_by_contact is 'True if customer_id came from the contact when the hold was booked, and not from a credential. Null until then, and for a booking that is older than this column.';

create type booking.hook_request as (
  tenant          text,
  service         text,
  location        text,
  starts_at       timestamptz,
  ends_at         timestamptz,
  minutes         integer,
  time_zone       text,
  local_starts_at timestamp,
  guests          integer,
  customer_id     uuid,
  tier            text,
  booking_id      uuid,
  amount          bigint,
  currency        text
);
