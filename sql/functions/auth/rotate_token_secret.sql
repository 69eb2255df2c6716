create or replace function booking_ops.rotate_token_secret(tenant text)
returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
  v_secret bytea := booking_core.generate_random_bytes(32);
begin
  update booking_data.tenants t set token_secret = v_secret where t.tenant = v_caller.tenant;
  perform booking_core.log_event(v_caller, 'token.revoked', booking_core.get_tenant_subject_id());
end
$$;

comment on function booking_ops.rotate_token_secret is 'Replaces the secret that signs the tenant''s tokens. Every
existing token and pay link becomes invalid, and the tenant''s outgoing webhooks get new signing secrets. API keys
stay valid.';
