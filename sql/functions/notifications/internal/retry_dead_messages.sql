-- Queues the oldest p_limit dead messages again. A null p_channel, p_id or p_limit applies no filter. A bulk retry is
-- not reviewed per message, so a notification about a booking that has ended is withdrawn instead.
create or replace function booking_core.retry_dead_messages(
  p_caller booking_core.caller, p_channel text, p_id uuid, p_limit integer
)
returns booking.message_retry
language plpgsql
as $$
declare
  v_now               timestamptz := booking_core.get_current_time();
  v_dead_messages     booking_data.messages[];
  v_current_messages  booking_data.messages[];
  v_outdated_messages booking_data.messages[];
begin
  select array(
    select m from booking_data.messages m
    where m.tenant = p_caller.tenant and m.status = 'dead' and (p_id is null or m.id = p_id)
      and (p_channel is null or booking_core.get_message_channel(m) = p_channel)
    order by m.id limit p_limit + 1
    for update
  ) into v_dead_messages;

  select coalesce(array_agg(m) filter (where not o.is_outdated), '{}'),
         coalesce(array_agg(m) filter (where o.is_outdated), '{}')
  into v_current_messages, v_outdated_messages
  from unnest(v_dead_messages[:coalesce(p_limit, cardinality(v_dead_messages))]) m, lateral (
    select m.kind in ('confirmation', 'move', 'cancellation', 'assignment')
      and (booking_core.get_hold_end(booking_core.load_hold(m.tenant, m.hold_id)) <= v_now) is true
  ) o (is_outdated);

  perform booking_core.resolve_dead_messages(p_caller, v_outdated_messages, 'withdrawn');
  perform booking_core.resolve_dead_messages(p_caller, v_current_messages, 'queued');
  return (
    cardinality(v_current_messages), cardinality(v_outdated_messages), (cardinality(v_dead_messages) > p_limit) is true
  );
end
$$;
