create or replace function booking_core.find_dispute(p_tenant text, p_id uuid)
returns booking_data.disputes
language plpgsql stable
as $$
declare
  v_dispute booking_data.disputes;
begin
  select * into v_dispute from booking_data.disputes d where d.tenant = p_tenant and d.id = p_id;
  if not found then
    perform booking_core.raise_error('not_found');
  end if;

  return v_dispute;
end
$$;
