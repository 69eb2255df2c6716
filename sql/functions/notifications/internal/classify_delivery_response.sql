-- Classifies a delivery response as sent, skipped, exists, missing (the calendar event or access to its calendar), gone
-- (disable the destination), rate_limited (rate limited), rejected (do not retry) or failed (retry).
create or replace function booking_core.classify_delivery_response(p_channel text, p_response jsonb)
returns text
language plpgsql immutable
as $$
declare
  v_status integer := (p_response ->> 'status')::integer;
  v_reason text := coalesce(p_response ->> 'reason', '');
begin
  return case
    when p_response ->> 'unsent' = 'not_set_up' then 'skipped'
    when p_response ->> 'unsent' = 'not_allowed' then 'rejected'
    when p_response ->> 'access_role' not in ('writer', 'owner') then 'failed'
    when v_status between 200 and 299 then 'sent'
    -- SMTP also returns 5xx for a wrong password or an exhausted quota, which can be fixed before a retry.
    when p_channel = 'mail'
      then case when booking_core.is_recipient_rejected(p_response) then 'rejected' else 'failed' end
    when v_status = 429 then 'rate_limited'
    when p_channel = 'webhook' then case v_status when 410 then 'gone' else 'failed' end
    when p_channel = 'push' and v_status in (404, 410) then 'gone'
    -- A subscription made with another VAPID key gets 403 from Google, 401 from Mozilla and 400 from Apple. Apple's 403
    -- rejects the JWT, and does not mean that the subscription is invalid.
    when p_channel = 'push' and v_status = 403
      then case when v_reason ~ 'BadJwtToken|BadAuthorizationHeader' then 'failed' else 'gone' end
    when p_channel = 'push' and v_status in (400, 401) and v_reason ~ 'public key mismatch|VapidPkHashMismatch'
      then 'gone'
    when p_channel = 'google_calendar' and v_status in (404, 410) and p_response ->> 'step' like 'delete %'
      then case v_status when 410 then 'sent' else 'missing' end
    when p_channel = 'google_calendar' and v_status = 409 and p_response ->> 'step' like 'insert %' then 'exists'
    when p_channel = 'google_calendar' and v_status = 403
      and v_reason in ('rateLimitExceeded', 'userRateLimitExceeded', 'quotaExceeded') then 'rate_limited'
    when p_channel = 'google_calendar' and v_status in (401, 404, 409, 412) then 'failed'
    when v_status between 300 and 499 and v_status <> 408 then 'rejected'
    else 'failed'
  end;
end
$$;
