-- Returns the claims on p_resource that overlap [p_from, p_to), including expired ones. No such claim may start at or
-- before p_scan_from. Under row-level security a range operator cannot use an index, so starts_at is bounded on both
-- sides with plain comparisons.
create or replace function booking_core.scan_claims(
  p_tenant text, p_resource text, p_scan_from timestamptz, p_from timestamptz, p_to timestamptz
)
returns setof booking_data.claims
language sql stable
as $$
  select *
  from booking_data.claims c
  where c.tenant = p_tenant and c.resource = p_resource and c.starts_at > p_scan_from and c.starts_at < p_to
    and c.ends_at > p_from
$$;
