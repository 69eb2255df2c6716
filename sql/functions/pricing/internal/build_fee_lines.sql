create or replace function booking_core.build_fee_lines(p_site booking_data.sites)
returns booking.price_line[]
language sql immutable
as $$
  select case when p_site.fee > 0
    then array[('location_fee', p_site.location, p_site.location_name, 1, p_site.fee)::booking.price_line]
  end
$$;
