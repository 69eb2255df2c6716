-- For an operation that moves money again each time that it is called. Without an idempotency key, an identical call
-- by the same caller within ten minutes is probably a retry after a lost commit.
create or replace function booking_core.reject_duplicate_request(
  p_caller booking_core.caller, p_request booking_core.idempotent_request
)
returns void
language plpgsql
as $$
declare
  v_now    timestamptz := booking_core.get_current_time();
  v_cutoff timestamptz := v_now - interval '10 minutes';
  v_hash   bytea := booking_core.hash_text('duplicate ' || p_caller.id::text || ' ' || p_request.arguments);
begin
  if p_request.secret is not null then
    return;
  end if;

  insert into booking_data.idempotency_records as r (tenant, key_hash, request_hash, created_at)
  values (p_caller.tenant, v_hash, '', v_now)
  on conflict (tenant, key_hash) do update set created_at = excluded.created_at
  where r.created_at <= v_cutoff;

  if not found then
    perform booking_core.raise_error('possible_duplicate');
  end if;
end
$$;
