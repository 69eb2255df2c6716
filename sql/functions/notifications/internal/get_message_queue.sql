-- Sign-in mail has its own queue, so that a user who is waiting for a link is not delayed by other mail.
create or replace function booking_core.get_message_queue(p_message booking_data.messages)
returns text
language sql immutable
as $$
  select coalesce(p_message.destination_id::text, case p_message.kind when 'sign_in' then 'sign_in' else 'mail' end)
$$;
