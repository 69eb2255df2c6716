create table booking_data.settlements (
  tenant      text collate "C" not null,
  payment_id  uuid not null,
  stripe_id   text collate "C" not null,
  source      text not null,
  kind        text not null,
  amount      bigint not null,
  fee         bigint not null,
  currency    text not null,
  occurred_at timestamptz not null,
  constraint settlements_pkey primary key (tenant, payment_id, stripe_id),
  constraint settlements_payment_fkey foreign key (tenant, payment_id) references booking_data.payments,
  constraint settlements_kind_check check (kind in ('payment', 'refund', 'dispute'))
);

comment on table booking_data.settlements is 'Stripe''s balance transactions as it gave them, in the currency that it settles in.';

create index settlements_time_idx on booking_data.settlements (tenant, occurred_at) where occurred_at is not null;

create table booking_data.stripe_events (
  tenant       text collate "C" not null,
  id           uuid not null,
  account      text collate "C" not null,
  stripe_id    text collate "C" not null,
  type         text not null,
  payload      jsonb not null,
  received_at  timestamptz not null,
  processed_at timestamptz,
  outcome      text,
  last_error   text,
  constraint stripe_events_pkey primary key (tenant, id),
  constraint stripe_events_account_fkey foreign key (tenant, account) references booking_data.stripe_accounts,
  constraint stripe_events_outcome_check check ((processed_at is null) = (outcome is null))
);

comment on table booking_data.stripe_events is 'The webhook inbox: each event is committed here before anything is done about it.';
comment on column booking_data.stripe_events.payload is 'Only ids, statuses and amounts. Stripe has the whole event for 30 days.';

create unique index stripe_events_stripe_id_key on booking_data.stripe_events (tenant, account, stripe_id) where stripe_id is not null;
create index stripe_events_unprocessed_idx on booking_data.stripe_events (tenant, received_at) where processed_at is null;
