-- booking.add_external_calendar
select resource, host, status
from booking.add_external_calendar('club', :'owner_key', 'court_1', url => 'webcal://calendar.example.com/private.ics');

-- booking.edit_resource_schedule
select c.kind, c.starts_at, c.reason
from booking.get_resource_schedule('club', :'owner_key', 'court_1') s,
  booking.edit_resource_schedule(
    'club', :'owner_key', 'court_1', s.version, '{"closures": [{"from": "2027-03-03", "to": "2027-03-03"}]}'
  ) e,
  unnest(e.conflicts) c;

-- booking.get_resource_schedule
select version, time_zone, schedule -> 'closures' as closures
from booking.get_resource_schedule('club', :'owner_key', 'court_1');

-- booking.invite_staff
select name, role, resource, invited_at
from booking.invite_staff('club', :'owner_key', 'Lee', 'lee@example.com', 'provider', resource => 'court_2');

-- booking.link_provider
select name, resource from booking.link_provider('club', :'owner_key', :'provider_id', resource => 'court_1');

-- booking.list_external_calendars
select from booking.add_external_calendar('club', :'owner_key', 'court_1', 'https://calendar.example.com/private.ics');
select host, status, last_error from booking.list_external_calendars('club', :'owner_key', 'court_1');

-- booking.remove_external_calendar
select id from booking.add_external_calendar('club', :'owner_key', 'court_1', 'https://example.com/private.ics') \gset
select resource, host from booking.remove_external_calendar('club', :'owner_key', :'id');

-- booking.resend_invitation
select id from booking.invite_staff('club', :'owner_key', 'Lee', 'lee@example.com', 'manager') \gset
select email, invited_at from booking.resend_invitation('club', :'owner_key', :'id', language => 'ja');
