-- Returns the discount code p_code, or null if p_code is blank. Raises invalid_discount_code if it does not apply. Its
-- validity dates are compared with the purchase date in p_time_zone.
create or replace function booking_core.find_discount_code(
  p_service booking_data.services, p_time_zone text, p_code text
)
returns booking_data.discount_codes
language plpgsql
as $$
declare
  v_normalized_code text := upper(btrim(p_code) collate "C");
  v_discount        booking_data.discount_codes;
  v_today           date := (booking_core.get_current_time() at time zone p_time_zone)::date;
  v_reason          text;
begin
  if coalesce(v_normalized_code, '') = '' then
    return null;
  end if;

  select * into v_discount from booking_data.discount_codes d
  where d.tenant = p_service.tenant and d.code = v_normalized_code;

  v_reason := case
    when v_discount.code is null or v_discount.retired then 'There is no such discount code.'
    when v_today < v_discount.valid_from then 'The discount code is not valid yet.'
    when v_today > v_discount.valid_until then 'The discount code has expired.'
    when p_service.code <> all (v_discount.services) then 'The discount code is not for this service.'
  end;
  if v_reason is not null then
    perform booking_core.raise_error('invalid_discount_code', v_reason, '{"field": "discount_code"}');
  end if;

  return v_discount;
end
$$;
