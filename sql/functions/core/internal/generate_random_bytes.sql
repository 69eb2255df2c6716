create or replace function booking_core.generate_random_bytes(p_count integer)
returns bytea
language sql volatile
return gen_random_bytes(p_count);
