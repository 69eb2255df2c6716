create or replace function booking_core.serialize_webhook(
  p_caller booking_core.caller, p_webhook booking_data.destinations, p_with_secret boolean default false
)
returns booking.webhook
language sql stable
as $$
  select p_webhook.id, p_webhook.address, p_webhook.topics, p_webhook.disabled_at,
    case when p_with_secret
      then booking_core.derive_webhook_secret(p_caller, p_webhook.id, p_webhook.secret_version) end
$$;
