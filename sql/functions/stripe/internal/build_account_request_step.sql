-- Returns the request p_step of run_sync_account.
create or replace function booking_core.build_account_request_step(
  p_caller booking_core.caller, p_account booking_data.stripe_accounts, p_step text
)
returns booking_core.job_step
language plpgsql stable
as $$
declare
  c_include     constant jsonb := '{"include": ["configuration.merchant", "requirements"]}'::jsonb;
  v_console_url text := format(
    '%s/%s/staff?view=settings&page=payments', (p_caller.settings).public_url, p_caller.tenant
  );
begin
  return case p_step
    when 'platform' then booking_core.build_stripe_request_step(
      p_caller.tenant, p_account.code, p_step, 'get', '/v1/account', p_as_platform => true
    )
    -- In API v2, a repeated key returns the account that it created, and runs a failed request again. The key includes
    -- the tenant, so that a row copied from another tenant's archive cannot replay that tenant's response.
    when 'create' then booking_core.build_stripe_request_step(
      p_caller.tenant, p_account.code, p_step, 'post', '/v2/core/accounts',
      c_include || jsonb_strip_nulls(jsonb_build_object(
        'contact_email', p_account.contact_email,
        'dashboard', 'full',
        'identity', jsonb_build_object('country', p_account.country),
        'configuration', '{"merchant": {"capabilities": {"card_payments": {"requested": true}}}}'::jsonb,
        'defaults', '{"responsibilities": {"fees_collector": "stripe", "losses_collector": "stripe"}}'::jsonb,
        'metadata', jsonb_build_object('slotkeeper_tenant', p_caller.tenant)
      )),
      concat_ws(
        ':', p_caller.tenant, p_account.id, p_account.country,
        encode(sha256(convert_to(p_account.contact_email, 'UTF8')), 'hex')
      ),
      p_as_platform => true
    )
    when 'read' then booking_core.build_stripe_request_step(
      p_caller.tenant, p_account.code, p_step, 'get', '/v2/core/accounts/' || p_account.stripe_id, c_include,
      p_as_platform => true
    )
    when 'probe' then booking_core.build_stripe_request_step(
      p_caller.tenant, p_account.code, p_step, 'get', '/v1/events', '{"limit": 1}'
    )
    when 'link' then booking_core.build_stripe_request_step(
      p_caller.tenant, p_account.code, p_step, 'post', '/v2/core/account_links',
      jsonb_build_object('account', p_account.stripe_id, 'use_case', jsonb_build_object(
        'type', 'account_onboarding',
        'account_onboarding', jsonb_build_object('refresh_url', v_console_url, 'return_url', v_console_url)
      )),
      p_as_platform => true
    )
  end;
end
$$;
