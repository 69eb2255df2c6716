create or replace function booking_core.raise_field_error(p_field text, p_reason text)
returns void
language sql stable
as $$
  select booking_core.raise_error(
    'invalid_field', p_field || ' ' || p_reason || '.', jsonb_build_object('field', p_field)
  )
$$;
