-- Replaces the clock and the sources of ids and secrets, so that the examples print the same output on every run.
create sequence public.example_counter;
grant usage, update on public.example_counter to public;

create or replace function booking_core.get_current_time() returns timestamptz language sql volatile
return current_setting('example.now')::timestamptz;

create or replace function booking_core.generate_id() returns uuid language sql volatile
return ('01a00000000070008000' || lpad(to_hex(nextval('public.example_counter')), 12, '0'))::uuid;

create or replace function booking_core.generate_random_bytes(p_count integer) returns bytea language sql volatile
return substr(sha512(int8send(nextval('public.example_counter'))), 1, p_count);
