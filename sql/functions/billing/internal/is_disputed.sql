-- Returns whether the payment has a dispute with one of p_outcomes: by default, one that is undecided or lost.
create or replace function booking_core.is_disputed(
  p_tenant text, p_payment_id uuid, p_outcomes text[] default '{inquiry,open,lost}'
)
returns boolean
language plpgsql stable
as $$
begin
  return exists (
    select from booking_data.disputes d
    where d.tenant = p_tenant and d.payment_id = p_payment_id and d.outcome = any (p_outcomes)
  );
end
$$;
