create or replace function booking.list_messages(
  tenant text, token text, status text default null, cursor text default null, "limit" integer default null
)
returns booking.message_page
language plpgsql security definer set search_path = pg_catalog, pg_temp set plan_cache_mode = force_custom_plan
as $$
declare
  v_caller    booking_core.caller := booking_core.authorize_operation(tenant, token, 'list_messages');
  v_page_size integer := booking_core.parse_page_size("limit");
  v_after     uuid := booking_core.parse_page_cursor(cursor);
  v_status    text := case
    when status is not null then booking_core.check_choice(status, 'status', '{queued,sent,withdrawn,skipped,dead}')
  end;
  v_items     booking.message[];
begin
  select array(
    select booking_core.serialize_message(m)
    from booking_data.messages m
    where m.tenant = v_caller.tenant and m.id > v_after and (v_status is null or m.status = v_status)
    order by m.id
    limit v_page_size + 1
  ) into v_items;

  return (v_items[:v_page_size], case when cardinality(v_items) > v_page_size then (v_items[v_page_size]).id::text end);
end
$$;

comment on function booking.list_messages is 'GET /messages
Lists the messages of every channel, oldest first.
status: The status to filter by, which is queued, sent, withdrawn, skipped or dead.';
