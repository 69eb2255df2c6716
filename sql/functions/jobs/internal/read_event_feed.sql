-- Returns up to p_limit events after p_after_position. Positions have no gaps, so a page is a range of positions.
create or replace function booking_core.read_event_feed(p_tenant text, p_after_position bigint, p_limit integer)
returns booking.event[]
language plpgsql stable
as $$
begin
  return array(
    select (
      select (f.position, e.id, e.type, e.subject_id, e.actor_role, e.actor_id, e.data, e.occurred_at)::booking.event
      from booking_data.events e where e.tenant = p_tenant and e.subject_id = f.subject_id and e.id = f.event_id
    )
    from booking_data.feed f
    where f.tenant = p_tenant and f.position > p_after_position and f.position <= p_after_position + p_limit
    order by f.position
  );
end
$$;
