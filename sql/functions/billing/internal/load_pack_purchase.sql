create or replace function booking_core.load_pack_purchase(p_tenant text, p_id uuid)
returns booking_data.pack_purchases
language plpgsql stable
as $$
declare
  v_purchase booking_data.pack_purchases;
begin
  select * into v_purchase from booking_data.pack_purchases b where b.tenant = p_tenant and b.id = p_id;

  return case when found then v_purchase end;
end
$$;
