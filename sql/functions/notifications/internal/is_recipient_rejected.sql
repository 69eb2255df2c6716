-- Returns true if an SMTP response rejects the recipient's address. Servers also report quota, relay and sender errors
-- at RCPT, so the enhanced status code (RFC 3463) decides, or the text if there is no such code.
create or replace function booking_core.is_recipient_rejected(p_response jsonb)
returns boolean
language sql immutable
as $$
  select coalesce(p_response ->> 'command', 'RCPT') = 'RCPT'
    and (p_response ->> 'status')::integer in (501, 550, 551, 553, 554, 556)
    and case
      when r.reason ~ '^5\.\d+\.\d+' then r.reason ~ '^5\.(1\.([1-46]|10)|2\.1)\M'
      else r.reason !~* 'relay|quota|limit|sender|auth'
    end
  from (select coalesce(p_response ->> 'reason', '')) r (reason)
$$;
