-- Replaces the sources of nondeterminism: the clock, ids, secrets and the order of jobs.
create unlogged sequence public.clock;
create unlogged sequence public.draws;
grant usage, update on public.clock, public.draws to public;

-- The clock advances by one microsecond per call, which keeps jobs in creation order.
create or replace function booking_core.get_current_time() returns timestamptz language sql volatile as $$
  select timestamptz 'epoch' + nextval('public.clock') * interval '1 microsecond'
$$;

create or replace function booking_core.generate_id() returns uuid language sql volatile as $$
  select (lpad(to_hex(nextval('public.draws')), 12, '0') || '70008000000000000000')::uuid
$$;

create or replace function booking_core.generate_random_bytes(p_count integer) returns bytea language sql volatile as $$
  select substr(sha512(int8send(nextval('public.draws'))), 1, p_count)
$$;

-- Jobs with equal run_at would otherwise be claimed in physical order, which depends on page pruning.
drop index booking_data.jobs_due_idx;
create index on booking_data.jobs (tenant, queue, run_at, subject_id, kind) where died_at is null;
