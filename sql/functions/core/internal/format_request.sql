-- Formats an operation's name and arguments, with the same result in every session's time zone and date style.
create or replace function booking_core.format_request(p_request record)
returns text
language plpgsql stable set timezone = 'UTC' set datestyle = 'ISO, MDY'
as $$
begin
  return p_request::text;
end
$$;
