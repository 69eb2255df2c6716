-- Maps a Stripe dispute to kept, lost, inquiry or open. Stripe can add statuses, so an unknown one maps to open.
-- "prevented" is final, and covers both a blocked dispute and one resolved by repaying the cardholder.
create or replace function booking_core.get_dispute_outcome(p_dispute jsonb)
returns text
language sql immutable
as $$
  select case
    when s.status in ('won', 'warning_closed') then 'kept'
    when s.status = 'lost' then 'lost'
    when s.status = 'prevented' then (
      select case
        when p_dispute #>> '{payment_method_details,card,case_type}' = 'resolution' or sum(t::bigint) < 0 then 'lost'
        else 'kept'
      end
      from jsonb_path_query(p_dispute, '$.balance_transactions[*].amount') t
    )
    when starts_with(s.status, 'warning_') and p_dispute -> 'is_charge_refundable' = 'true' then 'inquiry'
    else 'open'
  end
  from (select p_dispute ->> 'status') s (status)
$$;
