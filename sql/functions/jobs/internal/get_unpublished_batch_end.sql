-- Returns the last id among the oldest p_batch_size unpublished events, or null if there are none. The ORDER BY keeps
-- every plan on the partial index of unpublished events.
create or replace function booking_core.get_unpublished_batch_end(p_tenant text, p_batch_size integer)
returns uuid
language plpgsql stable
as $$
begin
  return (
    select b.id
    from (
      select e.id from booking_data.events e where e.tenant = p_tenant and not e.published
      order by e.id limit p_batch_size
    ) b
    order by b.id desc limit 1
  );
end
$$;
