-- Returns the description of the entry p_code in the venue file's section p_section, or null if it has none.
create or replace function booking_core.get_description(p_tenant text, p_section text, p_code text)
returns text
language plpgsql stable
as $$
begin
  return (
    select d.description from booking_data.descriptions d
    where d.tenant = p_tenant and d.section = p_section and d.code = p_code
  );
end
$$;
