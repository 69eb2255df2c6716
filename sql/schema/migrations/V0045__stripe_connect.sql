-- Stripe Connect: connected accounts and the platform fee.

alter table booking_data.stripe_accounts alter column secrets drop not null;
alter table booking_data.stripe_accounts alter column fingerprint drop not null;
alter table booking_data.stripe_accounts
  add column connect_status       text,
  add column stripe_id            text collate "C",
  add column sync_subject_id      uuid,
  add column country              text,
  add column contact_email        text,
  add column requirements         text[],
  add column platform_fee_percent numeric,
  add column link_requested       boolean,
  add column link_url             text,
  add column link_expires_at      timestamptz,
  add column failure              text;
alter table booking_data.stripe_accounts add constraint stripe_accounts_connect_status_check
  check (connect_status in ('onboarding', 'active', 'restricted', 'disconnected'));
alter table booking_data.stripe_accounts add constraint stripe_accounts_secrets_check
  check (connect_status is not null or secrets is not null and fingerprint is not null);

comment on column booking_data.stripe_accounts.secrets is 'Encrypted outside the database: the API key and signing secrets or, for a connected account, the proof that this tenant created it.';
comment on column booking_data.stripe_accounts.starts_at is 'For a connected account, infinity until it is first active.';
comment on column booking_data.stripe_accounts.connect_status is 'Null for an account with its own keys.';
comment on column booking_data.stripe_accounts.stripe_id is 'The id of a connected account. Null until Stripe has created it.';
comment on column booking_data.stripe_accounts.sync_subject_id is 'The subject of the sync_account job. It differs from id, the subject of reconcile, because claim_job selects by subject.';
comment on column booking_data.stripe_accounts.country is 'Fixed while Stripe may have received the request that creates the account, because a retry must repeat it.';
comment on column booking_data.stripe_accounts.contact_email is 'Fixed together with country, and cleared once Stripe has created the account.';
comment on column booking_data.stripe_accounts.platform_fee_percent is 'The operator''s setting, copied whenever the account is read from Stripe.';
comment on column booking_data.stripe_accounts.failure is 'Why the latest request for an onboarding link failed.';

alter table booking_data.tenant_directory add column connected_accounts text[];
create index tenant_directory_connected_accounts_idx on booking_data.tenant_directory using gin (connected_accounts)
  where connected_accounts is not null;

comment on column booking_data.tenant_directory.connected_accounts is 'The Stripe ids of the tenant''s connected accounts, by which the Connect endpoint finds the tenant of an event.';

alter table booking_data.payments add column platform_fee bigint;

comment on column booking_data.payments.platform_fee is 'The application fee that the Checkout Session requests. Null unless the account is a connected one.';

alter table booking_data.settlements add column platform_fee bigint not null default 0;
alter table booking_data.settlements drop constraint settlements_kind_check;
alter table booking_data.settlements
  add constraint settlements_kind_check check (kind in ('payment', 'refund', 'dispute', 'fee_refund'));

comment on column booking_data.settlements.platform_fee is 'The part of fee that went to the platform. Both are negative for a fee_refund.';

create type booking.stripe_connection as (
  status               text,
  account              text,
  stripe_account       text,
  livemode             boolean,
  in_use               boolean,
  requirements         text[],
  platform_fee_percent numeric,
  url                  text,
  failure              text,
  has_own_keys         boolean
);

alter type booking.payment
  add attribute platform_fee                  bigint,
  add attribute settled_platform_fee          bigint,
  add attribute settled_platform_fee_refunded bigint;

alter type booking.revenue_row add attribute settled_platform_fees bigint;
