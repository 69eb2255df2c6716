-- Once Stripe may have received a request's idempotency key, the request must be repeated unchanged. So update only the
-- requests whose job has never been claimed.
update booking_data.payments p
set session_request = p.session_request || '{"managed_payments": {"enabled": false}}'
from booking_data.jobs j
where p.status = 'pending' and p.session_request is not null
  and j.tenant = p.tenant and j.subject_id = p.order_id and j.kind = 'sync_session'
  and j.attempts = 0 and j.lease is null;

alter table booking_data.refunds add column pending_reason text;

comment on column booking_data.refunds.pending_reason is 'While Stripe has it pending: Stripe''s pending_reason, or requires_action if Stripe waits for the customer.';

alter table booking_data.disputes add column requires_fee_acknowledgement boolean not null default false;

comment on column booking_data.disputes.requires_fee_acknowledgement is 'A compliance case that takes no evidence until its fee is accepted.';

alter type booking.dispute add attribute dashboard_instruction text;

comment on column booking.dispute.dashboard_instruction is 'Why the response must be given in Stripe''s Dashboard, or null.';

-- Read pending refunds and unanswered disputes from Stripe again, to fill the new columns.
insert into booking_data.jobs as j (tenant, kind, subject_id, run_at, periodic)
select p.tenant, 'sync_payment', p.payment_id, now(), false
from (
  select r.tenant, r.payment_id from booking_data.refunds r where r.status = 'pending'
  union
  select d.tenant, d.payment_id from booking_data.disputes d where d.status like '%needs_response'
) p
on conflict (tenant, subject_id, kind) do update set run_at = least(j.run_at, excluded.run_at) where j.lease is null;

alter table booking_data.messages add column died_at timestamptz;

comment on column booking_data.messages.died_at is 'When it last became dead. Null if that was not recorded.';

create type booking.message_retry as (queued integer, withdrawn integer, has_more boolean);

comment on column booking.message_retry.queued is 'How many messages are queued again.';
comment on column booking.message_retry.withdrawn is 'How many were withdrawn instead, because their booking is over.';
comment on column booking.message_retry.has_more is 'True if dead messages remain. Repeat the call for them.';

create type booking.push_subscription_status as (id uuid, endpoint text, ended_at timestamptz);

comment on column booking.push_subscription_status.ended_at is 'When its push service reported it expired or made with another push key. Null while it is active.';
