create table booking_data.imported_rows (
  tenant      text collate "C" not null,
  key         bytea not null,
  content     bytea not null,
  customer_id uuid not null,
  import_id   uuid not null,
  line        integer not null,
  constraint imported_rows_pkey primary key (tenant, key),
  constraint imported_rows_customer_fkey foreign key (tenant, customer_id) references booking_data.customers
);

comment on table booking_data.imported_rows is 'What was imported, so that the same row is never imported twice.';
comment on column booking_data.imported_rows.key is 'A keyed hash of the cells that say which row it is.';
comment on column booking_data.imported_rows.content is 'A keyed hash of the others.';
comment on column booking_data.imported_rows.import_id is 'With line, where it was last seen.';

create index imported_rows_customer_idx on booking_data.imported_rows (tenant, customer_id)
  where customer_id is not null;

create type booking_core.import as (
  id          uuid,
  kind        text,
  labels      text[],
  columns     text[],
  types       text[],
  date_format text,
  decimal     text,
  override    boolean,
  to_lock     text[],
  locked      text[]
);

comment on column booking_core.import.labels is 'The header as it was written.';
comment on column booking_core.import.columns is 'What each label stands for. Null where the column is ignored.';
comment on column booking_core.import.to_lock is 'The resources that the survey found, until they are locked.';
