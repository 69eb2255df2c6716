create type booking.revenue_row as (
  day              date,
  location         text,
  method           text,
  account          text,
  currency         text,
  received         bigint,
  refunded         bigint,
  settled_currency text,
  settled_received bigint,
  settled_refunded bigint,
  settled_disputed bigint,
  settled_fees     bigint,
  settled_net      bigint
);

comment on column booking.revenue_row.day is 'At the location. For packs, in UTC.';
comment on column booking.revenue_row.location is 'Null for packs.';
comment on column booking.revenue_row.account is 'Null for the desk.';
comment on column booking.revenue_row.settled_currency is 'Null for the desk, and until Stripe has said.';

create type booking.balance_row as (
  booking_id uuid,
  starts_at  timestamptz,
  location   text,
  service    text,
  name       text,
  email      text,
  finished   boolean,
  currency   text,
  total      bigint,
  due        bigint
);

comment on column booking.balance_row.email is 'Null for a walk-in who gave none.';

create type booking.credit_row as (
  customer_id uuid,
  name        text,
  lot_id      uuid,
  unit        text,
  balance     bigint,
  pack        text,
  expires_at  timestamptz
);

comment on column booking.credit_row.pack is 'Null unless it came from a pack.';
comment on column booking.credit_row.expires_at is 'Null if it never expires.';

create type booking.statement_row as (
  occurred_at  timestamptz,
  type         text,
  detail       text,
  unit         text,
  amount       bigint,
  reference_id uuid
);

comment on column booking.statement_row.type is 'booking, payment, refund, or credit_ and the type of a ledger entry.';
comment on column booking.statement_row.unit is 'A currency, or "visits".';

create type booking.checkout_time_row as (
  stage          text,
  holds          bigint,
  median_seconds integer,
  p90_seconds    integer,
  p99_seconds    integer
);

comment on column booking.checkout_time_row.stage is 'hold_to_checkout, which hold_minutes must cover, or checkout_to_payment.';

create type booking.utilisation_row as (
  day            date,
  location       text,
  resource       text,
  open_minutes   bigint,
  booked_minutes bigint,
  percent        numeric
);

comment on column booking.utilisation_row.open_minutes is 'Times the capacity.';
comment on column booking.utilisation_row.percent is 'Null on a day when it was not open.';
