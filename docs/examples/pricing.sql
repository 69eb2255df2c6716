-- booking.get_quote
select l.kind, l.name, l.amount, (q.price).total
from booking.get_quote(
  'club', null, 'tennis', '2027-03-03 10:00Z', add_ons => '{rackets}'
) q, unnest((q.price).lines) l;
