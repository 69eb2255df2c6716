create table booking_data.stripe_accounts (
  tenant        text collate "C" not null,
  code          text collate "C" not null,
  id            uuid not null,
  secrets       text not null,
  fingerprint   text not null,
  livemode      boolean not null,
  api_base      text,
  starts_at     timestamptz not null,
  reconciled_at timestamptz not null,
  constraint stripe_accounts_pkey primary key (tenant, code),
  constraint stripe_accounts_tenant_fkey foreign key (tenant) references booking_data.tenants
);

comment on column booking_data.stripe_accounts.secrets is 'The API key and signing secrets, encrypted outside the database.';
comment on column booking_data.stripe_accounts.fingerprint is 'Tells whether the secrets changed, which their ciphertext cannot.';
comment on column booking_data.stripe_accounts.api_base is 'Null for Stripe itself.';
comment on column booking_data.stripe_accounts.reconciled_at is 'Every event before this has been seen.';

create table booking_data.payments (
  tenant           text collate "C" not null,
  id               uuid not null,
  order_id         uuid not null,
  purpose          text not null,
  location         text collate "C",
  method           text not null,
  status           text not null,
  amount           bigint not null,
  currency         text not null,
  account          text collate "C",
  session_request  jsonb,
  session_id       text collate "C",
  session_url      text,
  expires_at       timestamptz,
  closing          boolean not null default false,
  processing       boolean not null default false,
  payment_intent   text collate "C",
  settled_currency text,
  failure          text,
  created_at       timestamptz not null,
  paid_at          timestamptz,
  constraint payments_pkey primary key (tenant, id),
  constraint payments_account_fkey foreign key (tenant, account) references booking_data.stripe_accounts,
  constraint payments_purpose_check check (purpose in ('deposit', 'balance', 'pack')),
  constraint payments_method_check check (method in ('stripe', 'cash', 'terminal', 'credit', 'visits', 'imported')),
  constraint payments_stripe_check check ((method = 'stripe') = (account is not null)),
  constraint payments_status_check check (status in ('pending', 'paid', 'cancelled')),
  constraint payments_amount_check check (amount > 0),
  constraint payments_paid_check check ((status = 'paid') = (paid_at is not null))
);

comment on table booking_data.payments is 'For Stripe, one row an attempt, committed before the call. Its id is the idempotency key and the reference.';
comment on column booking_data.payments.order_id is 'The hold, the series or the pack purchase that it is for.';
comment on column booking_data.payments.session_request is 'The exact parameters, kept until Stripe has answered, because a retry must repeat them.';
comment on column booking_data.payments.closing is 'The session is no longer wanted. It stays pending until Stripe says that it cannot be paid.';
comment on column booking_data.payments.processing is 'The customer chose a delayed method, and the money is not here yet.';

create unique index payments_session_key on booking_data.payments (tenant, account, session_id) where session_id is not null;
create index payments_order_idx on booking_data.payments (tenant, order_id) where order_id is not null;
create index payments_intent_idx on booking_data.payments (tenant, payment_intent) where payment_intent is not null;
create index payments_paid_idx on booking_data.payments (tenant, paid_at) where paid_at is not null;
create index payments_unpaid_idx on booking_data.payments (tenant, status, id) where status <> 'paid';
create index payments_location_idx on booking_data.payments (tenant, location, id) where location is not null;
create unique index payments_one_wanted_key on booking_data.payments (tenant, order_id) where status = 'pending' and not closing;
create unique index payments_one_open_session_key on booking_data.payments (tenant, order_id)
  where status = 'pending' and session_id is not null;

create type booking.refund as (
  id         uuid,
  payment_id uuid,
  method     text,
  status     text,
  amount     bigint,
  currency   text,
  reason     text,
  failure    text,
  created_at timestamptz
);

comment on column booking.refund.method is 'stripe, desk (staff hand it back) or credit.';
comment on column booking.refund.status is 'requested, pending, succeeded or failed. One that succeeded can still fail, for about 30 days.';
comment on column booking.refund.failure is 'Why it failed or, while it is requested, the error that holds it up. Otherwise null.';

create type booking.payment as (
  id               uuid,
  order_id         uuid,
  purpose          text,
  method           text,
  status           text,
  amount           bigint,
  currency         text,
  account          text,
  session_id       text,
  payment_intent   text,
  settled_amount   bigint,
  settled_fee      bigint,
  settled_currency text,
  disputed         boolean,
  created_at       timestamptz,
  paid_at          timestamptz,
  refunds          booking.refund[]
);

comment on column booking.payment.purpose is 'deposit, balance or pack.';
comment on column booking.payment.method is 'stripe, cash, terminal, credit, visits, or imported for what was paid in another system.';
comment on column booking.payment.status is 'pending, paid or cancelled.';
comment on column booking.payment.account is 'Null unless it is through Stripe.';
comment on column booking.payment.session_id is 'Stripe''s, or null.';
comment on column booking.payment.payment_intent is 'Stripe''s, or null.';
comment on column booking.payment.settled_amount is 'What Stripe credited, before its fee. Null until it has said.';
comment on column booking.payment.settled_fee is 'Null until Stripe has said.';
comment on column booking.payment.settled_currency is 'Null until Stripe has said.';
comment on column booking.payment.paid_at is 'Null unless it is paid.';

create type booking.payment_page as (items booking.payment[], next text);

comment on column booking.payment_page.next is 'The cursor of the next page, or null on the last.';
