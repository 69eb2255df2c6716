-- Holds on different resources share a discount code's max_uses, so the resource locks do not protect that limit.
create or replace function booking_core.lock_discount_code(p_tenant text, p_code text)
returns void
language plpgsql
as $$
begin
  update booking_data.discount_codes d set lock_count = d.lock_count + 1 where d.tenant = p_tenant and d.code = p_code;
end
$$;
