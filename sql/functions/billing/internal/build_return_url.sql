create or replace function booking_core.build_return_url(p_settings booking_data.tenants, p_query text)
returns text
language plpgsql stable
as $$
declare
  v_url text := coalesce(p_settings.return_url, p_settings.public_url || '/v1/' || p_settings.tenant || '/return');
begin
  if v_url is null then
    perform booking_core.raise_error(
      'payments_not_set_up',
      'Stripe Checkout requires a URL to redirect customers to. Set return_url in the venue file.'
    );
  end if;

  return v_url || case when strpos(v_url, '?') > 0 then '&' else '?' end || p_query;
end
$$;
