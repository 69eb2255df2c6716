-- Volatile, so that it sees a cancellation that committed while its argument waited for the lock.
create or replace function booking_core.require_uncancelled_booking(p_hold booking_data.holds)
returns booking_data.holds
language plpgsql
as $$
begin
  if (booking_core.load_booking(p_hold)).status = 'cancelled' then
    perform booking_core.raise_error('booking_cancelled');
  end if;

  return p_hold;
end
$$;
