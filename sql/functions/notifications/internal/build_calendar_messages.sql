-- A calendar that already has a booking also gets a message when the booking moves to a location that it is not
-- subscribed to.
create or replace function booking_core.build_calendar_messages(p_tenant text, p_events booking_core.notifiable_event[])
returns booking_core.message_draft[]
language plpgsql stable
as $$
begin
  return array(
    select ('calendar', d.id, n.subject_id, n.occasion, (n.hold).id, n.occurred_at)::booking_core.message_draft
    from booking_data.destinations d, unnest(p_events) n
    where d.tenant = p_tenant and d.channel = 'google_calendar' and d.disabled_at is null
      and n.kind in ('confirmation', 'move', 'cancellation')
      and (booking_core.is_location_subscribed(d, n.hold) or (
        select count(*) > 0 from booking_data.messages m
        where m.tenant = p_tenant and m.subject_id = n.subject_id and m.kind = 'calendar' and m.destination_id = d.id
      ))
  );
end
$$;
