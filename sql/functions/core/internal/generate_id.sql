-- Returns a version 7 UUID. It begins with the time in microseconds, so new rows are adjacent and ordered in indexes.
create or replace function booking_core.generate_id()
returns uuid
language plpgsql volatile
as $$
declare
  v_micros bigint := (date_part('epoch', clock_timestamp()) * 1000000)::bigint;
begin
  return encode(
    int8send(((v_micros / 1000) << 16) | (7 << 12) | ((v_micros % 1000) << 2))
      || substr(uuid_send(gen_random_uuid()), 9),
    'hex'
  )::uuid;
end
$$;
