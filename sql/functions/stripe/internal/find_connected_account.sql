-- Returns the tenant's newest connected account, or null. Their codes are connect:1, connect:2 and so on, which a venue
-- file cannot use.
create or replace function booking_core.find_connected_account(p_tenant text)
returns booking_data.stripe_accounts
language plpgsql stable
as $$
declare
  v_account booking_data.stripe_accounts;
begin
  select * into v_account from booking_data.stripe_accounts a
  where a.tenant = p_tenant and a.connect_status is not null
  order by length(a.code) desc, a.code desc limit 1;

  return v_account;
end
$$;
