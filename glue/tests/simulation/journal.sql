-- Records each committed state of holds, bookings, classes and resource capacities, in commit order, for
-- model/occupancy.py to replay.
create schema simulation;
create table simulation.journal (
  position bigint generated always as identity, transaction xid8, at timestamptz, source text, state jsonb
);

create function simulation.record_state() returns trigger language plpgsql security definer as $$
begin
  insert into simulation.journal (transaction, at, source, state)
  values (pg_current_xact_id(), booking_core.get_current_time(), tg_table_name, to_jsonb(new) - '{price,policy,terms,contact}'::text[]);
  return null;
end
$$;

create constraint trigger journal after insert or update on booking_data.holds
  initially deferred for each row execute function simulation.record_state();
create constraint trigger journal after insert or update of status on booking_data.bookings
  initially deferred for each row execute function simulation.record_state();
create constraint trigger journal after insert or update on booking_data.classes
  initially deferred for each row execute function simulation.record_state();
create constraint trigger journal after insert or update of capacity on booking_data.resources
  initially deferred for each row execute function simulation.record_state();
