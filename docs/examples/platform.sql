-- booking_ops.create_tenant
select booking_ops.create_tenant('{"tenant": {"code": "harbour", "currency": "EUR"}}', 'https://book.example.com');

-- booking_ops.list_tenant_statuses
select * from booking_ops.list_tenant_statuses();

-- booking_ops.suspend_tenant
select * from booking_ops.suspend_tenant('club');

-- booking_ops.resume_tenant
select from booking_ops.suspend_tenant('club');
select * from booking_ops.resume_tenant('club');

-- booking_ops.delete_tenant
select from booking_ops.create_tenant('{"tenant": {"code": "harbour", "currency": "EUR"}}');
select booking_ops.delete_tenant('harbour');

-- booking_ops.request_sign_up
select booking_ops.request_sign_up(
  '{"name": "Harbour", "code": "harbour", "email": "ana@example.com", "currency": "EUR", "time_zone": "Europe/Paris"}',
  'https://book.example.com'
);

-- booking_ops.complete_sign_up
select from booking_ops.request_sign_up(
  '{"name": "Harbour", "code": "harbour", "email": "ana@example.com", "currency": "EUR", "time_zone": "Europe/Paris"}',
  'https://book.example.com'
);
select split_part(booking_ops.advance_job('_platform', kind, subject_id, lease) ->> 'link', '#token=', 2) as token
from booking_ops.claim_job('_platform') \gset
select booking_ops.complete_sign_up(:'token') ->> 'code' as code;
