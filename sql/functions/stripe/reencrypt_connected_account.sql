create or replace function booking_ops.reencrypt_connected_account(tenant text, account text, secrets text)
returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
begin
  update booking_data.stripe_accounts a set secrets = reencrypt_connected_account.secrets
  where a.tenant = v_caller.tenant and a.code = account and a.stripe_id is not null;

  if not found then
    perform booking_core.raise_error('not_found', 'The tenant has no connected account with that code.');
  end if;
end
$$;

comment on function booking_ops.reencrypt_connected_account is
'Replaces the ciphertext of a connected account. `slotkeeper reencrypt` calls it.
account: The code of the account, from list_connected_accounts.
secrets: The same plaintext, encrypted with the first key in SLOTKEEPER_ENCRYPTION_KEYS.';
