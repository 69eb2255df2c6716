create or replace function booking_core.is_webhook_subscribed(p_webhook booking_data.destinations, p_type text)
returns boolean
language sql immutable
as $$
  select p_webhook.topics is null or p_webhook.topics && array[p_type, split_part(p_type, '.', 1) || '.*']
$$;
