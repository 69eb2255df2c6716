create or replace function booking_core.find_webhook(p_caller booking_core.caller, p_id uuid)
returns booking_data.destinations
language plpgsql stable
as $$
declare
  v_webhook booking_data.destinations;
begin
  select * into v_webhook from booking_data.destinations d
  where d.tenant = p_caller.tenant and d.id = p_id and d.channel = 'webhook';
  if not found then
    perform booking_core.raise_error('not_found');
  end if;

  return v_webhook;
end
$$;
