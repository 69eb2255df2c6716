create table booking_data.refunds (
  tenant     text collate "C" not null,
  id         uuid not null,
  payment_id uuid not null,
  hold_id    uuid,
  method     text not null,
  status     text not null,
  amount     bigint not null,
  currency   text not null,
  reason     text not null,
  stripe_id  text collate "C",
  failure    text,
  superseded boolean not null default false,
  created_at timestamptz not null,
  sent_at    timestamptz,
  constraint refunds_pkey primary key (tenant, id),
  constraint refunds_stripe_id_key unique (tenant, payment_id, stripe_id),
  constraint refunds_payment_fkey foreign key (tenant, payment_id) references booking_data.payments,
  constraint refunds_allocation_fkey foreign key (tenant, hold_id, payment_id) references booking_data.allocations,
  constraint refunds_method_check check (method in ('stripe', 'desk', 'credit')),
  constraint refunds_status_check check (status in ('requested', 'pending', 'succeeded', 'failed')),
  constraint refunds_superseded_check check (status = 'failed' or not superseded),
  constraint refunds_sent_check check (sent_at is not null or status in ('requested', 'failed')),
  constraint refunds_amount_check check (amount > 0)
);

comment on column booking_data.refunds.superseded is 'A failed refund is still owed, until another takes its place.';
comment on column booking_data.refunds.sent_at is 'When it was handed back, credited, or first seen at Stripe.';

create index refunds_time_idx on booking_data.refunds (tenant, sent_at) where sent_at is not null;
create index refunds_unsent_idx on booking_data.refunds (tenant, id) where status = 'requested';
