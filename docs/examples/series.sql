-- booking.cancel_series
select o.date, o.status
from booking.cancel_series('club', :'owner_key', :'series_id', "on" => '2027-03-10') s, unnest(s.occurrences) o;

-- booking.change_series
select o.date, o.starts_at
from booking.change_series(
  'club', :'owner_key', :'series_id', "from" => '2027-03-10', "time" => '16:00'
) s, unnest(s.occurrences) o;

-- booking.create_series
select o.starts_at, o.status, o.total
from booking.create_series(
  'club', :'owner_key', 'tennis', '15:00', '2027-03-04', count => 3, customer_id => :'customer_id'
) s, unnest(s.occurrences) o;

-- booking.get_series
select frequency, weekdays, time, until, total from booking.get_series('club', :'owner_key', :'series_id');

-- booking.list_series
select s.service, s.weekdays, s.time
from booking.list_series('club', :'owner_key') page, unnest(page.items) s;

-- booking.move_series_date
select o.date, o.starts_at
from booking.move_series_date(
  'club', :'owner_key', :'series_id', "on" => '2027-03-10', starts_at => '2027-03-11 17:00Z'
) s, unnest(s.occurrences) o;

-- booking.open_series_checkout
select id
from booking.create_series('club', :'customer_token', 'tennis', '15:00', '2027-03-04', count => 2) \gset
select status, amount, currency
from booking.open_series_checkout('club', :'customer_token', :'id', accept_policy => true);
