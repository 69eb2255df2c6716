-- Returns whether a Slack channel or push subscription receives a p_kind notification. A push subscription follows its
-- API key's access: alerts require a tenant-wide key that is not a provider's, and a provider receives only their own
-- bookings.
create or replace function booking_core.is_subscribed(
  p_destination booking_data.destinations, p_kind text, p_hold booking_data.holds
)
returns boolean
language plpgsql stable
as $$
begin
  if p_destination.channel = 'slack' then
    return case when p_kind = 'alert' then 'alerts' = any (p_destination.topics)
      else p_kind <> 'assignment' and 'bookings' = any (p_destination.topics)
        and booking_core.is_location_subscribed(p_destination, p_hold)
    end;
  end if;

  return exists (
    select from booking_data.api_keys k
    where k.tenant = p_destination.tenant and k.id = p_destination.key_id and k.revoked_at is null and case
      when p_kind = 'alert' then k.role <> 'provider' and k.locations is null
      else (p_kind <> 'assignment' or k.role = 'provider')
        and booking_core.can_access_hold((k.tenant, k.role, k.id, k.locations, null), p_hold)
    end
  );
end
$$;
