-- Resets the settings that a wrapper returns with its response. slotkeeper.changes starts as a space, because
-- availability changes are appended to it only when it is not empty. With p_batched, a lock wait fails after 1 ms,
-- so that one request does not delay the rest of its batch.
create or replace function booking_core.begin_http_request(p_batched boolean)
returns text
language sql
as $$
  select set_config('slotkeeper.freshness', '', true)
    || set_config('slotkeeper.changes', ' ', true)
    || case when p_batched then set_config('lock_timeout', '1ms', true) else '' end
$$;
