-- Chooses resources that have capacity for p_resource_request at p_starts_at, buffers included, and locks all of them.
-- Raises slot_full or not_on_sale if there are none.
create or replace function booking_core.check_capacity_and_lock_resources(
  p_caller booking_core.caller, p_resource_request booking_core.resource_request, p_starts_at timestamptz
)
returns booking_core.resource_assignment
language plpgsql
as $$
declare
  v_footprint             booking_core.footprint := p_resource_request.footprint;
  -- Check capacity before locking, so that a request for a full slot fails without waiting for the resource lock.
  v_assignment            booking_core.resource_assignment := booking_core.find_available_resources(
    p_resource_request, p_starts_at
  );
  v_current_assignment    booking_core.resource_assignment;
  v_resource              booking_data.resources;
  v_concurrent_lock_count bigint;
  v_resource_request      booking_core.resource_request := p_resource_request;
  -- An import or a user's transaction can keep one resource locked for a long time while another is free. Switching to
  -- another resource first waits 250 ms, so it does not apply if the caller has set a shorter lock_timeout.
  v_can_switch_resources  boolean := (
    cardinality(p_resource_request.sites) > 1
    or cardinality((p_resource_request.sites[1]).resources) > cardinality((p_resource_request.sites[1]).requirements)
  ) and current_setting('lock_timeout')::interval not between '1ms' and '250ms';
  v_claim_minutes         integer := v_footprint.buffer_before_minutes + v_footprint.minutes
    + v_footprint.buffer_after_minutes;
begin
  if v_assignment.resources <@ p_resource_request.locked then
    v_assignment.locked := booking_core.reuse_resource_locks(
      p_resource_request.tenant, v_assignment.resources, v_footprint
    );
    return v_assignment;
  end if;

  while v_assignment.resources is not null loop
    begin
      v_assignment.locked := case
        when v_can_switch_resources
          then booking_core.lock_resources_with_timeout(
            p_resource_request.tenant, v_assignment.resources, v_claim_minutes
          )
        else booking_core.lock_resources(p_resource_request.tenant, v_assignment.resources, v_claim_minutes)
      end;

      -- If no other transaction has taken these locks since the unlocked read, the result of that read is still valid.
      v_concurrent_lock_count := -v_assignment.lock_count;
      foreach v_resource in array v_assignment.locked loop
        if v_resource.venue_revision > p_resource_request.venue_revision then
          perform booking_core.check_service_revision(
            p_resource_request.tenant, (v_assignment.site).service, p_resource_request.venue_revision
          );
        end if;
        v_concurrent_lock_count := v_concurrent_lock_count + v_resource.lock_count - 1;
      end loop;
      if v_concurrent_lock_count = 0 then
        return v_assignment;
      end if;

      v_current_assignment := booking_core.find_available_resources(v_resource_request, p_starts_at);
      if v_current_assignment.resources = v_assignment.resources
        and (v_current_assignment.site).location = (v_assignment.site).location
      then
        v_current_assignment.locked := v_assignment.locked;
        return v_current_assignment;
      end if;

      -- Only an exception releases row locks. Keeping them while locking other resources could deadlock.
      raise sqlstate 'SK001';
    exception
      when sqlstate 'SK001' then
        -- A locked resource that was excluded may be the only one left.
        v_resource_request := p_resource_request;
        v_assignment := case
          when v_current_assignment.resources is null
            then booking_core.find_available_resources(v_resource_request, p_starts_at)
          else v_current_assignment
        end;
      when lock_not_available then
        if not v_can_switch_resources then
          raise;
        end if;
        v_can_switch_resources := false;
        v_resource_request := booking_core.exclude_locked_resources(p_resource_request);
        v_assignment := booking_core.find_available_resources(v_resource_request, p_starts_at);
        if v_assignment.resources is null then
          v_resource_request := p_resource_request;
          v_assignment := booking_core.find_available_resources(v_resource_request, p_starts_at);
        end if;
    end;
  end loop;

  perform booking_core.raise_unavailable_error(p_caller, p_resource_request, v_assignment.site, p_starts_at);
  return null;
end
$$;
