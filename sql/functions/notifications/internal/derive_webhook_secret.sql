create or replace function booking_core.derive_webhook_secret(
  p_caller booking_core.caller, p_id uuid, p_version integer
)
returns text
language sql stable
as $$
  select 'whsec_' || encode(
    booking_core.compute_hmac((p_caller.settings).token_secret, format('webhook %s %s', p_id, p_version)), 'base64'
  )
$$;
