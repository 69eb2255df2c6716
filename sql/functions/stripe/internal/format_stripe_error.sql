create or replace function booking_core.format_stripe_error(p_response jsonb)
returns text
language sql stable
as $$
  select concat_ws(
    ' ', 'Stripe returned ' || coalesce(p_response ->> 'status', 'no response') || ':',
    p_response #>> '{body,error,code}', left(p_response #>> '{body,error,message}', 500)
  )
$$;
