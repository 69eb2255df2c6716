create or replace function booking_core.check_quotas(p_hold booking_data.holds, p_time_zone text)
returns void
language plpgsql
as $$
declare
  v_quota text := booking_core.find_exceeded_quota(
    p_hold.tenant, p_hold.quota_key, p_hold.service, p_hold.tier, p_hold.id, p_hold.starts_at,
    booking_core.get_hold_end(p_hold), p_time_zone
  );
begin
  if v_quota is not null and p_hold.scope <> 'override' then
    perform booking_core.raise_error(
      'quota_reached', format('The weekly limit "%s" is reached.', v_quota),
      jsonb_build_object('quota', v_quota, 'starts_at', p_hold.starts_at)
    );
  end if;
end
$$;
