-- Raises discount_used_up if p_discount_uses more would exceed max_uses, counting bookings and active holds. The check
-- is authoritative only while the caller holds the discount code's lock.
create or replace function booking_core.check_discount_uses(
  p_tenant text, p_discount_code text, p_discount_uses integer, p_excluded_hold_id uuid
)
returns void
language plpgsql
as $$
declare
  v_now timestamptz := booking_core.get_current_time();
begin
  if exists (
    select from booking_data.discount_codes d
    where d.tenant = p_tenant and d.code = p_discount_code and d.max_uses is not null
      and d.max_uses < p_discount_uses + d.booked_uses + (
        select coalesce(sum(h.discount_uses), 0) from booking_data.holds h
        where h.tenant = p_tenant and h.discount_code = p_discount_code and h.status = 'active'
          and h.expires_at > v_now and h.id is distinct from p_excluded_hold_id
      )
  ) then
    perform booking_core.raise_error('discount_used_up');
  end if;
end
$$;
