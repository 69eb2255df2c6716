create or replace function booking_ops.put_stripe_account(
  tenant text, account text, secrets text, fingerprint text, livemode boolean,
  starts_at timestamptz default null, api_base text default null
)
returns text
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
  v_new    booking_data.stripe_accounts;
  v_old    booking_data.stripe_accounts;
begin
  if starts_with(account, 'connect:') then
    perform booking_core.raise_field_error('account', 'cannot begin with connect:, which is for connected accounts');
  end if;

  select v_caller.tenant, account, booking_core.generate_id(), secrets, fingerprint, livemode, api_base,
         coalesce(starts_at, '-infinity'), booking_core.get_current_time()
  into v_new.tenant, v_new.code, v_new.id, v_new.secrets, v_new.fingerprint, v_new.livemode, v_new.api_base,
       v_new.starts_at, v_new.reconciled_at;

  select * into v_old from booking_data.stripe_accounts a where a.tenant = v_new.tenant and a.code = v_new.code
  for no key update;

  if secrets is null and found then
    v_new.secrets := v_old.secrets;
    v_new.fingerprint := v_old.fingerprint;
    v_new.livemode := v_old.livemode;
  elsif secrets is null then
    perform booking_core.raise_field_error('secrets', 'is required for a new account');
  -- The database has no encryption key, so it can recognize only plaintext. Ciphertext never contains these.
  elsif secrets ~ '(^|[^\w-])([sr]k_(test|live)|whsec)_' then
    perform booking_core.raise_field_error(
      'secrets', 'must be encrypted with a key in SLOTKEEPER_ENCRYPTION_KEYS: store the account with `slotkeeper setup`'
    );
  end if;

  if (v_old.livemode <> v_new.livemode) is true
    and exists (select from booking_data.payments p where p.tenant = v_new.tenant and p.account = v_new.code)
  then
    perform booking_core.raise_field_error(
      'stripe_accounts.' || account, 'has payments, so it cannot switch between test and live keys: add another account'
    );
  elsif exists (
    select from booking_data.stripe_accounts a
    where a.tenant = v_new.tenant and a.code <> v_new.code and a.starts_at = v_new.starts_at and a.connect_status is null
  ) then
    perform booking_core.raise_field_error(
      'stripe_accounts.' || account || '.starts_at',
      'is required, and must differ from the starts_at of every other account'
    );
  end if;

  -- Store the ciphertext even if nothing else changed, because encryption key rotation changes only that column.
  insert into booking_data.stripe_accounts values (v_new.*)
  on conflict on constraint stripe_accounts_pkey do update
  set secrets = excluded.secrets, fingerprint = excluded.fingerprint, livemode = excluded.livemode,
      api_base = excluded.api_base, starts_at = excluded.starts_at;

  if v_old.code is null then
    perform booking_core.enqueue_job(
      tenant, 'reconcile', v_new.id, v_new.reconciled_at + interval '15 minutes', p_periodic => true
    );
  elsif (v_old.fingerprint, v_old.api_base, v_old.starts_at)
    is not distinct from (v_new.fingerprint, v_new.api_base, v_new.starts_at) then
    return null;
  end if;

  perform booking_core.log_event(
    v_caller, 'stripe_account.stored', booking_core.get_tenant_subject_id(), jsonb_build_object('account', account)
  );
  return case when v_old.code is null then 'added' else 'changed' end;
end
$$;

comment on function booking_ops.put_stripe_account is
'Creates or updates a Stripe account. Returns "added", "changed", or null if nothing changed.
account: The code of the Stripe account in the venue file.
secrets: A Fernet token, made with a key in SLOTKEEPER_ENCRYPTION_KEYS, of the JSON `{"secret_key", "webhook_secrets"}`. Null keeps the stored secrets, fingerprint and livemode.
fingerprint: A hash of the plaintext secrets, used to detect a change.
livemode: Whether the API key is a live key rather than a test key.
starts_at: The time from which new payments use this account. Null means that it applies from the beginning.
api_base: The base URL of the Stripe API, or null for the default.';
