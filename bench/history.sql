-- Inserts past bookings in bulk, as a superuser. One booking is created through the public functions, and its
-- rows are replaced by copies. Values are derived by column type, so a new column needs no change here.

-- Stripe's response is mocked here, and the account's secrets cannot be decrypted, so no job can call Stripe.
create function pg_temp.create_template_booking(p_tenant text, p_api_key text, p_service text, p_starts_at timestamptz)
returns void
language plpgsql
as $$
declare
  v_hold    booking.hold;
  v_payment booking.checkout;
  v_job     booking_ops.job;
begin
  perform booking_ops.put_stripe_account(p_tenant, 'main', 'none', 'none', false, null, null);
  v_hold := booking.create_hold(
    p_tenant, p_api_key, p_service, p_starts_at, ('Ada', 'past@example.com', null), idempotency_key => 'past'
  );
  v_payment := booking.open_checkout(p_tenant, p_api_key, v_hold.id);
  select * into strict v_job from booking_ops.claim_job(p_tenant, v_hold.id);
  perform booking_ops.advance_job(
    p_tenant, v_job.kind, v_job.subject_id, v_job.lease,
    jsonb_build_object('step', 'create ' || v_payment.id, 'status', 200, 'body', '{"id": "cs_past", "url": "https://example.com/"}'::jsonb)
  );
  perform booking_ops.confirm_deposit(p_tenant, 'main', 'cs_past', 'pi_past', v_payment.amount, v_payment.currency);
  delete from booking_data.jobs j where j.tenant = p_tenant and j.subject_id in (v_hold.id, v_payment.id);
  update booking_data.runs r set status = 'completed', next_step_at = null
  where r.tenant = p_tenant and r.next_step_at is not null and age(r.xmin) <= 0;
end
$$;

-- Returns the SQL expression for the attribute a in copy number copy.n of the row s.
create function pg_temp.build_copy_expression(a pg_attribute)
returns text
language sql
as $$
  select format(case
    when a.attname = 'resource' then 'copy.resource'
    when a.attname = 'resources' then 'array[copy.resource]'
    when a.atttypid = 'uuid'::regtype then '(copy.prefix || substr(s.%1$I::text, 9))::uuid'
    when a.atttypid = 'timestamptz'::regtype then 's.%1$I - copy.age'
    when a.atttypid = 'bytea'::regtype and a.attname like '%hash' then 'sha256(s.%1$I || int4send(copy.n))'
    when a.atttypid = 'text'::regtype and (
      a.attname = 'payment_intent'
      or exists (select from pg_index i where i.indrelid = a.attrelid and i.indisunique and a.attnum = any (i.indkey))
        and a.attname <> 'tenant'
        and not exists (select from pg_constraint c where c.conrelid = a.attrelid and c.contype = 'f' and a.attnum = any (c.conkey))
    ) then 'copy.prefix || s.%1$I'
    else 's.%1$I'
  end, a.attname)
$$;

-- p_starts_at is a free start in the next three days. The copies cycle through the resources, 12 per day on
-- each.
create function pg_temp.add_history(p_tenant text, p_service text, p_starts_at timestamptz, p_booking_count integer)
returns void
language plpgsql
set session_replication_role = replica  -- Skips the checks of foreign keys.
set jit = off
as $$
declare
  v_resources text[] := array(select r.code from booking_data.resources r where r.tenant = p_tenant);
  v_table     regclass;
begin
  perform pg_temp.create_template_booking(
    p_tenant, (booking_ops.issue_key(p_tenant, 'History', 'owner')).secret, p_service, p_starts_at
  );
  delete from booking_data.events e where e.tenant = p_tenant and e.type = 'key.created' and age(e.xmin) <= 0;
  update booking_data.events e set published = true where e.tenant = p_tenant and age(e.xmin) <= 0;

  for v_table in
    select 'booking_data.' || name
    from unnest('{customers,holds,claims,bookings,runs,payments,allocations,events,idempotency_records}'::text[]) name
  loop
    execute (
      select format($copy$
        with s as (delete from %1$s t where t.tenant = $1 and age(t.xmin) <= 0 returning *)
        insert into %1$s (%2$s)
        select %3$s
        from (
          select n, lpad(to_hex(n), 8, '0') as prefix, $2[n %% cardinality($2) + 1] as resource,
                 make_interval(hours => 24 * (4 + ($3 - n) / cardinality($2) / 12) - ($3 - n) / cardinality($2) %% 12) as age
          from generate_series(1, $3) n
        ) copy, s
      $copy$, v_table, string_agg(quote_ident(a.attname), ', '), string_agg(pg_temp.build_copy_expression(a), ', '))
      from pg_attribute a
      where a.attrelid = v_table and a.attnum > 0 and not a.attisdropped and a.attgenerated = ''
    ) using p_tenant, v_resources, p_booking_count;
  end loop;
end
$$;

-- Deletes the holds created after add_history. A copy's id begins with its number, so it sorts before real
-- ids.
create function pg_temp.delete_new_holds()
returns void
language plpgsql
set session_replication_role = replica
as $$
declare
  c_first_real_id constant uuid := '01000000-0000-0000-0000-000000000000';
  v_tenant     text;
begin
  for v_tenant in select tenant from booking_data.tenants loop
    delete from booking_data.claims where tenant = v_tenant and owner_id > c_first_real_id;
    delete from booking_data.holds where tenant = v_tenant and id > c_first_real_id;
    delete from booking_data.events where tenant = v_tenant and subject_id > c_first_real_id;
  end loop;
  delete from booking_data.idempotency_records where created_at > now() - interval '24 hours';
end
$$;
