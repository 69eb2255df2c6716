create or replace function booking_core.get_message_channel(p_message booking_data.messages)
returns text
language plpgsql stable
as $$
begin
  return coalesce(
    (select d.channel from booking_data.destinations d
     where d.tenant = p_message.tenant and d.id = p_message.destination_id),
    'mail'
  );
end
$$;
