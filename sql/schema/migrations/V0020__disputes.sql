create table booking_data.disputes (
  tenant       text collate "C" not null,
  id           uuid not null,
  payment_id   uuid not null,
  stripe_id    text collate "C" not null,
  status       text not null,
  outcome      text not null,
  reason       text not null,
  amount       bigint not null,
  currency     text not null,
  due_by       timestamptz,
  evidence     jsonb,
  attempt_id   uuid,
  submitted_at timestamptz,
  failure      text,
  created_at   timestamptz not null,
  constraint disputes_pkey primary key (tenant, id),
  constraint disputes_stripe_id_key unique (tenant, payment_id, stripe_id),
  constraint disputes_payment_fkey foreign key (tenant, payment_id) references booking_data.payments,
  constraint disputes_outcome_check check (outcome in ('inquiry', 'open', 'kept', 'lost'))
);

comment on column booking_data.disputes.status is 'Stripe''s word, whatever it is: the set is open.';
comment on column booking_data.disputes.outcome is 'What the status means for the venue''s money. An inquiry is open, but the charge can still be refunded.';
comment on column booking_data.disputes.attempt_id is 'Set while evidence waits to be sent. It is the idempotency key.';

create type booking.dispute as (
  id           uuid,
  payment_id   uuid,
  status       text,
  reason       text,
  amount       bigint,
  currency     text,
  due_by       timestamptz,
  evidence     jsonb,
  submitting   boolean,
  submitted_at timestamptz,
  failure      text
);

comment on column booking.dispute.status is 'As Stripe gives it.';
comment on column booking.dispute.due_by is 'Null if no response is allowed.';
comment on column booking.dispute.evidence is 'What was submitted or, until then, a draft from the booking. The keys are Stripe''s.';
comment on column booking.dispute.submitted_at is 'Null until Stripe has taken our evidence.';
comment on column booking.dispute.failure is 'Why Stripe refused the evidence, or null.';

create type booking.dispute_page as (items booking.dispute[], next text);

comment on column booking.dispute_page.next is 'The cursor of the next page, or null on the last.';
