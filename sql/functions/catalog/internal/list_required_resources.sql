-- Combines the public arguments `resource` and `also` into one array without nulls.
create or replace function booking_core.list_required_resources(p_resource text, p_also text[])
returns text[]
language sql stable
as $$
  select array_remove(
    array[p_resource] || case when p_also is not null then booking_core.check_list(p_also, 'also') end, null
  )
$$;
