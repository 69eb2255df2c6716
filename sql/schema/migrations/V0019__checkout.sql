create type booking.checkout as (
  id         uuid,
  order_id   uuid,
  status     text,
  url        text,
  expires_at timestamptz,
  amount     bigint,
  currency   text,
  booking_id uuid
);

comment on column booking.checkout.id is 'Also the reference on Stripe''s session and payment intent. Null when nothing was due.';
comment on column booking.checkout.order_id is 'The hold, the series or the pack purchase.';
comment on column booking.checkout.status is 'opening (Stripe has not answered yet), open, processing (a delayed method), paid, closed or nothing_due.';
comment on column booking.checkout.url is 'Stripe''s page. Null unless the status is open.';
comment on column booking.checkout.expires_at is 'When the page closes. Null when nothing was due.';
comment on column booking.checkout.booking_id is 'Null until there is a booking.';
