-- No foreign key: every write would share-lock the tenant's one row. The policy already ties each row to it.
create table booking_data.idempotency_records (
  tenant       text collate "C" not null,
  key_hash     bytea not null,
  request_hash bytea not null,
  answer       bytea,
  created_at   timestamptz not null,
  mentions     uuid[],
  constraint idempotency_records_pkey primary key (tenant, key_hash)
);

comment on column booking_data.idempotency_records.answer is 'Sealed. Null once a customer in it was erased.';
comment on column booking_data.idempotency_records.mentions is 'The ids in the answer, by which erasure finds it. Null if the answer is only an id.';
