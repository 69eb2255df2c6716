-- Locks the resources in order of code, which prevents deadlocks, and returns their rows.
create or replace function booking_core.lock_resources(p_tenant text, p_codes text[], p_claim_minutes integer default 0)
returns booking_data.resources[]
language plpgsql
as $$
declare
  v_codes     text[] := p_codes;
  v_code      text;
  v_resources booking_data.resources[] := '{}'::booking_data.resources[];
begin
  if cardinality(v_codes) > 1 then
    v_codes := array(select distinct c collate "C" from unnest(p_codes) c order by 1);
  end if;

  foreach v_code in array v_codes loop
    v_resources := v_resources || booking_core.lock_resource(p_tenant, v_code, p_claim_minutes);
  end loop;

  return v_resources;
end
$$;
