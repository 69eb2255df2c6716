-- Whether a message of the same kind, subject and destination was queued for a later occasion.
create or replace function booking_core.has_later_message(p_message booking_data.messages)
returns boolean
language plpgsql stable
as $$
begin
  return exists (
    select from booking_data.messages m
    where m.tenant = p_message.tenant and m.subject_id = p_message.subject_id and m.kind = p_message.kind
      and m.destination_id is not distinct from p_message.destination_id and m.occasion > p_message.occasion
  );
end
$$;
