-- Cancels a pending payment whose Checkout Session cannot be paid, or whose URL was never returned to a client.
create or replace function booking_core.cancel_payment(
  p_caller booking_core.caller, p_id uuid, p_failure text default null
)
returns void
language plpgsql
as $$
begin
  update booking_data.payments p
  set status = 'cancelled', session_request = null, session_url = null, processing = false, failure = p_failure
  where p.tenant = p_caller.tenant and p.id = p_id and p.status = 'pending';

  if found then
    perform booking_core.log_event(p_caller, 'payment.cancelled', p_id);
  end if;
end
$$;
