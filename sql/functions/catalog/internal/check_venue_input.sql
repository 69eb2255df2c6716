-- Raises an error unless p_value, a definition or a patch that a tenant sent as the argument p_field, is within the
-- size limits and mentions none of the operator's keys. The error is the same whatever their stored values are.
create or replace function booking_core.check_venue_input(p_value jsonb, p_field text)
returns void
language plpgsql stable
as $$
declare
  c_reason constant text := 'can be set only by the operator, with `slotkeeper setup`';
begin
  if jsonb_typeof(p_value) is distinct from 'object' then
    perform booking_core.raise_venue_errors(
      array[booking_core.build_venue_error(p_field, 'must be an object of named values')]
    );
  elsif p_value @? 'strict $.**{9}' then
    perform booking_core.raise_venue_errors(
      array[booking_core.build_venue_error(p_field, 'must be nested at most 8 deep')]
    );
  end if;
  perform booking_core.check_venue_size(booking_core.parse_jsonb(p_value, p_field), p_field);

  perform booking_core.raise_venue_errors(array(
    select booking_core.build_venue_error('stripe_accounts', c_reason, 'forbidden')
    where p_value -> 'stripe_accounts' <> '{}'
    union all
    select booking_core.build_venue_error(concat_ws('.', s.key, left(e.key, 80), left(k, 80)), c_reason, 'forbidden')
    from jsonb_each(p_value - 'stripe_accounts') s,
      jsonb_each(case when jsonb_typeof(s.value) = 'object' then s.value end) e,
      jsonb_object_keys(case when jsonb_typeof(e.value) = 'object' then e.value end) k
    where booking_core.is_operator_key(s.key, k)
  ));
end
$$;
