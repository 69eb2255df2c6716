create or replace function booking_core.delete_sign_in_link(p_tenant text, p_id uuid)
returns void
language plpgsql
as $$
begin
  delete from booking_data.sign_in_links l where l.tenant = p_tenant and l.id = p_id;
end
$$;
