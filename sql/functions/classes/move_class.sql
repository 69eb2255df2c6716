create or replace function booking.move_class(
  tenant text, token text, id uuid, resource text default null, also text[] default null,
  override boolean default false, provider_id uuid default null, version integer default null,
  starts_at timestamptz default null, seats integer default null, idempotency_key text default null
)
returns booking.class
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller         booking_core.caller := booking_core.authorize_operation(tenant, token, 'move_class');
  v_request        booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key,
    row('move_class', id, resource, also, override, provider_id, version, starts_at, seats)
  );
  v_class          booking_data.classes;
  v_site_resources text[];
  v_starts_at      timestamptz;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.class, v_request.response::json);
  end if;

  v_class := booking_core.find_class(v_caller, id);
  v_site_resources := (booking_core.find_sites(v_caller, v_class.service, '{}', v_class.location))[1].resources;

  if num_nonnulls(starts_at, resource, also, provider_id, seats) = 0 then
    perform booking_core.raise_field_error('resource', 'or starts_at, also, provider_id or seats is required');
  end if;
  perform booking_core.check_provider(tenant, provider_id, v_class.location);
  v_starts_at := booking_core.check_instant(coalesce(starts_at, v_class.starts_at), 'starts_at');
  perform booking_core.expire_overdue_holds(
    v_caller, v_site_resources || v_class.seat_resource, v_starts_at, v_starts_at
  );
  perform booking_core.lock_resources(tenant, booking_core.list_class_lock_resources(v_class, v_site_resources));
  v_class := booking_core.find_class(v_caller, id);
  perform booking_core.check_version(version, v_class.version);
  if v_class.status = 'cancelled' then
    perform booking_core.raise_error('booking_cancelled', 'The class was cancelled.');
  end if;

  if provider_id is not null then
    update booking_data.classes c set provider_id = move_class.provider_id, version = c.version + 1
    where c.tenant = v_class.tenant and c.id = v_class.id
    returning * into v_class;
    with assigned_holds as (
      update booking_data.holds h set provider_id = move_class.provider_id
      where h.tenant = v_class.tenant and h.id = any (booking_core.list_seat_hold_ids(v_class))
        and h.booking_id is not null
      returning h.booking_id
    )
    update booking_data.bookings b set version = b.version + 1
    where b.tenant = v_class.tenant and b.id = any (array(table assigned_holds));
    perform booking_core.log_event(
      v_caller, 'class.assigned', v_class.id, jsonb_build_object('provider_id', provider_id)
    );
  end if;
  if num_nonnulls(starts_at, resource, also) > 0 then
    v_class := booking_core.relocate_class(
      v_caller, v_class,
      booking_core.list_required_resources(
        coalesce(resource, v_class.resources[1]), coalesce(also, v_class.resources[2:])
      ),
      coalesce(starts_at, v_class.starts_at), override
    );
  end if;
  if num_nonnulls(starts_at, provider_id) > 0 then
    perform booking_core.check_class_provider(v_caller, v_class, override);
  end if;
  if seats is not null then
    v_class := booking_core.resize_class(v_caller, v_class, seats);
  end if;

  return booking_core.store_idempotent_response(v_request, booking_core.serialize_class(v_class));
end
$$;

comment on function booking.move_class is 'POST /classes/{id}/move

Changes the start, resources, provider or seat count of one scheduled class. Booked seats keep their price, and their
customers are notified of a move.

id: The id of the class.
starts_at: The new start time, which can change only before the class starts. The waitlist moves with the class, and unpaid holds are cancelled.
resource: The code of the new main resource. Defaults to the current one.
also: The codes of the new additional resources. Defaults to the current ones. An empty list accepts any that are free.
override: If true, bypasses the same rules as in `schedule_class`.
seats: The new seat count, at least the number that are booked or held. Added seats are offered to the waitlist first.
provider_id: The id of the API key of the new provider for the class and all its seats. Defaults to the current provider.';
