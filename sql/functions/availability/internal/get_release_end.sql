-- Returns the instant before which starts are released to p_tier: infinity if p_service has no release rules, and
-- -infinity if none applies to p_tier.
create or replace function booking_core.get_release_end(
  p_service booking_data.services, p_tier text, p_time_zone text, p_now timestamptz
)
returns timestamptz
language plpgsql stable
as $$
declare
  v_end     timestamptz :=
    case when cardinality(p_service.releases) = 0 then timestamptz 'infinity' else '-infinity' end;
  v_release booking_core.release;
  v_date    date;
begin
  foreach v_release in array p_service.releases loop
    continue when (v_release.tier is null or v_release.tier = p_tier) is not true;
    v_date := ((p_now at time zone p_time_zone) - v_release.at::interval)::date + v_release.days_ahead + 1;
    v_end := greatest(v_end, v_date::timestamp at time zone p_time_zone);
  end loop;

  return v_end;
end
$$;
