-- Returns the payment method parameters of a Checkout Session that expires at p_expires_at. A voucher that is issued in
-- the session's last second must expire by p_deadline, so its validity is shortened, or its method is omitted. With a
-- null p_deadline, every method is offered with Stripe's default validity.
create or replace function booking_core.build_payment_method_parameters(
  p_methods text[], p_expires_at timestamptz, p_deadline timestamptz
)
returns jsonb
language sql stable
as $$
  select jsonb_strip_nulls(jsonb_build_object(
    'allowed_payment_method_types', jsonb_agg(m.method order by m.index),
    'payment_method_options',
    jsonb_object_agg(m.method, jsonb_build_object('expires_after_days', least(d.day_count, v.max_days)))
      filter (where d.day_count is not null and v.min_days < v.max_days)
  ))
  from unnest(p_methods) with ordinality m (method, index)
  -- A voucher expires at the end of a calendar day in its country. Multibanco's validity cannot be set.
  left join (values
    ('konbini', 'Asia/Tokyo', 1, 60), ('boleto', 'America/Sao_Paulo', 0, 60), ('oxxo', 'America/Mexico_City', 1, 7),
    ('multibanco', 'Europe/Lisbon', 7, 7)
  ) v (method, time_zone, min_days, max_days) on v.method = m.method
  cross join lateral (
    select (p_deadline at time zone v.time_zone)::date - (p_expires_at at time zone v.time_zone)::date - 1
  ) d (day_count)
  where d.day_count is null or d.day_count >= v.min_days
$$;
