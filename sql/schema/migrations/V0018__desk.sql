create type booking.closure_effect as (kind text, id uuid, resource text, starts_at timestamptz, name text, outcome text);

comment on column booking.closure_effect.kind is 'booking, hold, occurrence or class.';
comment on column booking.closure_effect.outcome is 'cancelled, moved or kept.';

create type booking.closure as (
  id        uuid,
  resources text[],
  starts_at timestamptz,
  ends_at   timestamptz,
  reason    text,
  effects   booking.closure_effect[]
);

comment on column booking.closure.id is 'Null in a preview.';
comment on column booking.closure.reason is 'Null if none was given.';
comment on column booking.closure.effects is 'What it hit, from the call that makes or previews it.';

create type booking.sheet_row as (
  resource  text,
  starts_at timestamptz,
  ends_at   timestamptz,
  kind      text,
  id        uuid,
  service   text,
  name      text,
  guests    integer,
  status    text,
  due       bigint,
  series_id uuid
);

comment on column booking.sheet_row.kind is 'booking, hold, occurrence or class.';
comment on column booking.sheet_row.name is 'Null for a class.';
comment on column booking.sheet_row.status is 'For a booking, that of its latest run.';
comment on column booking.sheet_row.series_id is 'Null unless it is part of a series.';
