-- Returns the policy of the venue entry p_service. Keys that it omits are taken from the entry p_tenant.
create or replace function booking_core.build_service_policy(p_tenant jsonb, p_service jsonb)
returns booking.policy
language sql immutable
as $$
  select array(
           select (
             (t -> 'notice_minutes')::integer, (t -> 'return_percent')::integer, t ->> 'as' = 'credit'
           )::booking.cancellation_tier
           from jsonb_array_elements(m.settings -> 'cancellation') t
           order by t -> 'notice_minutes' desc
         ),
         (m.settings -> 'move_notice_minutes')::integer, m.settings ->> 'move_return',
         (m.settings -> 'no_show_credit_percent')::integer
  from (select p_tenant || p_service) m (settings)
$$;
