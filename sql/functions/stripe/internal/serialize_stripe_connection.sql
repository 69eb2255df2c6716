create or replace function booking_core.serialize_stripe_connection(p_tenant text)
returns booking.stripe_connection
language plpgsql
as $$
declare
  v_account      booking_data.stripe_accounts := booking_core.find_connected_account(p_tenant);
  v_current      booking_data.stripe_accounts := booking_core.find_current_stripe_account(p_tenant);
  v_has_own_keys boolean := exists (
    select from booking_data.stripe_accounts a where a.tenant = p_tenant and a.connect_status is null
  );
begin
  return (
    coalesce(v_account.connect_status, 'none'), v_account.code::text, v_account.stripe_id::text,
    case when v_account.stripe_id is not null then v_account.livemode end,
    (v_current.code = v_account.code and v_account.connect_status = 'active') is true,
    coalesce(v_account.requirements, '{}'), v_account.platform_fee_percent,
    case when v_account.link_expires_at > booking_core.get_current_time() then v_account.link_url end,
    v_account.failure, v_has_own_keys
  );
end
$$;
