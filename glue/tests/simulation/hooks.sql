-- The hooks of one tenant. Both depend only on their argument, so a seeded run is reproducible.
create function public.validate_booking(r booking.hook_request) returns text language sql
return case when r.location = 'main' and r.local_starts_at::time = '12:30' then 'No starts at 12:30.' end;

create function public.price_booking(r booking.hook_request) returns bigint language sql
return case when r.local_starts_at::time < '10:00' then r.amount * 2 else r.amount end;

-- Hooks are not supported on Citus.
create function public.register_hooks(tenant text) returns void language sql security definer as $$
  select booking_ops.set_hook(tenant, kind, format('public.%s_booking', kind))
  from unnest('{validate,price}'::text[]) kind
  where not exists (select from pg_extension where extname = 'citus')
$$;
