create type booking.price_line as (kind text, code text, name text, quantity integer, amount bigint);

comment on column booking.price_line.kind is 'service, location_fee, extra_guests or add_on.';
comment on column booking.price_line.amount is 'For the whole quantity.';

create type booking.price as (
  currency     text,
  subtotal     bigint,
  discount     bigint,
  tax          bigint,
  tax_included boolean,
  total        bigint,
  deposit      bigint,
  lines        booking.price_line[]
);

comment on type booking.price is 'Amounts are integers in the currency''s minor unit.';
comment on column booking.price.tax_included is 'Whether the tax is inside the lines'' amounts, or added to them.';
comment on column booking.price.deposit is 'The part of the total that is due before the time is booked.';

create type booking_core.terms as (
  tax_percent    numeric,
  tax_included   boolean,
  percent_off    integer,
  amount_off     bigint,
  discount_seats integer
);

comment on type booking_core.terms is 'What turns lines into a total, kept so that a later change is priced on the same terms.';

create type booking.quote as (
  resource  text,
  location  text,
  starts_at timestamptz,
  ends_at   timestamptz,
  price     booking.price,
  policy    booking.policy
);

comment on column booking.quote.resource is 'Null if the time is full.';
