-- booking_ops.advance_job
select from booking.open_checkout('club', :'hold_token', :'hold_id', accept_policy => true);
select request ->> 'method' as method, request ->> 'path' as path
from booking_ops.claim_job('club', subject_id => :'hold_id') job,
     booking_ops.advance_job('club', job.kind, job.subject_id, job.lease) request;

-- booking_ops.backlog
select tenant, dead_letters, unprocessed_events, open_alerts from booking_ops.backlog();

-- booking_ops.claim_job
select kind, subject_id from booking_ops.claim_job('club', subject_id => :'event_id');

-- booking_ops.fail_job
select from booking_ops.claim_job('club', subject_id => :'event_id') job,
  booking_ops.fail_job('club', job.kind, job.subject_id, job.lease, reason => 'Connection reset');
select count(*) as due_job_count from booking_ops.claim_job('club', subject_id => :'event_id');

-- booking.list_alerts
select a.kind, a.customer_name, a.amount, a.can_resolve
from booking.list_alerts('club', :'owner_key') page, unnest(page.items) a;

-- booking_ops.list_dead_letters
select count(*) from booking_ops.list_dead_letters('club');

-- booking.list_events
select e.position, e.type, e.actor_role
from booking.list_events('club', :'owner_key', "limit" => 3) page, unnest(page.items) e;

-- booking.live_channel
select booking.live_channel('club', null, location => 'main');

-- booking.resolve_alert
select a.id
from booking.list_alerts('club', :'owner_key') page, unnest(page.items) a where a.can_resolve \gset
select kind, resolved_at from booking.resolve_alert('club', :'owner_key', :'id');

-- booking_ops.retry_dead_letters
select booking_ops.retry_dead_letters('club');

-- booking_ops.tenants_with_work
select * from booking_ops.tenants_with_work() where lane in ('core', 'mail') order by lane;
