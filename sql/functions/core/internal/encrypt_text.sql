create or replace function booking_core.encrypt_text(p_encryption_key bytea, p_text text)
returns bytea
language sql stable
return encrypt(convert_to(p_text, 'UTF8'), p_encryption_key, 'aes');
