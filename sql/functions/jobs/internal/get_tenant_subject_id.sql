-- Returns the subject_id of jobs and events that concern the whole tenant instead of one row.
create or replace function booking_core.get_tenant_subject_id()
returns uuid
language sql immutable
as $$
  select '00000000-0000-0000-0000-000000000000'::uuid
$$;
