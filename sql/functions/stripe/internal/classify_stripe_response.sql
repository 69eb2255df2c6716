-- Classifies a Stripe response as done, rejected (the write did not happen and a retry would fail too), denied (the API
-- key is invalid), broken (Stripe failed, and replays that failure for the idempotency key whether or not the write
-- happened) or unknown (retry the request).
create or replace function booking_core.classify_stripe_response(p_response jsonb)
returns text
language sql immutable
as $$
  select case
    when p_response ->> 'status' = '200' then 'done'
    when p_response #>> '{body,error,type}' = 'idempotency_error' or p_response ->> 'status' ~ '^(5..|424)$'
      then 'broken'
    when p_response ->> 'status' in ('400', '402', '404') then 'rejected'
    when p_response ->> 'status' in ('401', '403') then 'denied'
    when p_response is not null then 'unknown'
  end
$$;
