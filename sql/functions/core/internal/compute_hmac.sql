-- An SQL-standard function body resolves hmac() at creation, so it works in whichever schema pgcrypto is installed.
create or replace function booking_core.compute_hmac(p_secret bytea, p_message text)
returns bytea
language sql stable
return hmac(convert_to(p_message, 'UTF8'), p_secret, 'sha256');
