create table booking_data.jobs (
  tenant     text collate "C" not null,
  kind       text not null,
  subject_id uuid not null,
  run_at     timestamptz not null,
  periodic   boolean not null,
  attempts   integer not null default 0,
  lease      uuid,
  run_again  boolean not null default false,
  last_error text,
  died_at    timestamptz,
  lane       text collate "C" not null default 'core',
  constraint jobs_pkey primary key (tenant, subject_id, kind),
  constraint jobs_tenant_fkey foreign key (tenant) references booking_data.tenants
);

comment on column booking_data.jobs.subject_id is 'The nil UUID for work on the whole tenant.';
comment on column booking_data.jobs.run_at is 'When it is due or, while leased, when another worker may take it over.';
comment on column booking_data.jobs.run_again is 'It was asked for while leased, so what this run learns may already be old.';
comment on column booking_data.jobs.lane is 'Jobs wait only for those of their own lane: core, events, mail, sign_in, or a destination''s id.';

create index jobs_due_idx on booking_data.jobs (tenant, lane, run_at) where died_at is null;
create index jobs_dead_idx on booking_data.jobs (tenant, died_at) where died_at is not null;

create type booking_core.step as (
  call     jsonb,
  again_at timestamptz,
  failure  text
);

comment on type booking_core.step is 'What a job does next: call out, wait, or fail and retry. With all three null it is done.';

create type booking_ops.job as (kind text, subject_id uuid, lease uuid);

create table booking_data.alerts (
  tenant      text collate "C" not null,
  id          uuid not null,
  kind        text not null,
  subject_id  uuid not null,
  detail      text not null,
  opened_at   timestamptz not null,
  resolved_at timestamptz,
  constraint alerts_pkey primary key (tenant, id),
  constraint alerts_subject_key unique (tenant, subject_id, kind),
  constraint alerts_tenant_fkey foreign key (tenant) references booking_data.tenants
);

create index alerts_open_idx on booking_data.alerts (tenant, id) where resolved_at is null;

create type booking.alert as (
  id          uuid,
  kind        text,
  subject_id  uuid,
  detail      text,
  opened_at   timestamptz,
  resolved_at timestamptz
);

comment on column booking.alert.kind is 'event_unprocessed, refund_failed, refund_stuck, refund_at_desk, refunded_twice, dispute, credit_short, test_booking, message_dead or job_dead.';
comment on column booking.alert.subject_id is 'The Stripe event, refund, dispute, booking, mail or destination, or the subject of the job.';
comment on column booking.alert.resolved_at is 'Null while it is open.';

create type booking.alert_page as (items booking.alert[], next text);

comment on column booking.alert_page.next is 'The cursor of the next page, or null on the last.';
