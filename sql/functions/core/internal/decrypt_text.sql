create or replace function booking_core.decrypt_text(p_encryption_key bytea, p_ciphertext bytea)
returns text
language sql stable
return convert_from(decrypt(p_ciphertext, p_encryption_key, 'aes'), 'UTF8');
