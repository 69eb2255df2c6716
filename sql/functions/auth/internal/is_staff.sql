create or replace function booking_core.is_staff(p_role text)
returns boolean
language sql immutable
as $$
  select p_role in ('owner', 'manager', 'provider', 'backend', 'reporter')
$$;
