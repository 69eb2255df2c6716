create or replace function booking_core.serialize_customer(p_customer booking_data.customers)
returns booking.customer
language plpgsql immutable
as $$
begin
  return (
    p_customer.id, p_customer.name, p_customer.email, p_customer.phone, p_customer.tier, p_customer.version,
    p_customer.external_id, p_customer.metadata
  );
end
$$;
