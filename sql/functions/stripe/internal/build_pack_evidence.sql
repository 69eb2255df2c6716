-- Returns Stripe's text evidence fields for a pack: the buyer, and the ledger entries of the pack's credit.
create or replace function booking_core.build_pack_evidence(p_payment booking_data.payments)
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select jsonb_build_object(
      'customer_name', c.name, 'customer_email_address', c.email, 'product_description', (b.offer).name,
      'uncategorized_text', booking_core.describe_refunds(p_payment),
      'access_activity_log', (
        select left(string_agg(
          format('%s %s %s', to_char(e.created_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI "UTC"'), e.type, e.amount),
          e'\n' order by e.position
        ), 20000)
        from booking_data.credit_lots l join booking_data.credit_entries e on e.tenant = l.tenant and e.lot_id = l.id
        where l.tenant = p_payment.tenant and l.payment_id = p_payment.id
      )
    )
    from booking_data.pack_purchases b
    join booking_data.customers c on c.tenant = b.tenant and c.id = b.customer_id
    where b.tenant = p_payment.tenant and b.id = p_payment.order_id
  );
end
$$;
