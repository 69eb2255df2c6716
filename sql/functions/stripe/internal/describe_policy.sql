create or replace function booking_core.describe_policy(p_policy booking.policy)
returns text
language sql stable
as $$
  select coalesce(string_agg(format(
    'Cancelling at least %s %s ahead returns %s%% of the deposit%s. ',
    trim_scale(round(t.notice_minutes / 60.0, 2)), case t.notice_minutes when 60 then 'hour' else 'hours' end,
    t.return_percent, case when t.as_credit then ' as credit' end
  ), '' order by t.notice_minutes desc) || 'Otherwise the', 'On cancelling, the') || ' deposit is not refunded.'
  from unnest(p_policy.cancellation) t
$$;
