-- Fields that give a client the result of a rule, so that it does not have to implement the rule.

create type booking.resolved_time as (instant timestamptz, status text);

comment on type booking.resolved_time is 'The instant of a local date and time in a time zone.';
comment on column booking.resolved_time.instant is 'For a repeated time, its second occurrence. For a skipped time, it is later by the length of the clock change.';
comment on column booking.resolved_time.status is 'unique, repeated (the clocks go back over it) or skipped (the clocks go forward over it).';

alter type booking.booking add attribute allowed_actions text[];
comment on column booking.booking.allowed_actions is 'The names of the operations, such as move_booking, that this credential can use to change the booking in its current state. A call can still fail on its arguments. Null in a customer''s export, and in the replay of a response that was stored without it.';

alter type booking.occurrence add attribute upcoming boolean;
comment on column booking.occurrence.upcoming is 'True if it is reserved or confirmed, and has neither started nor been finished. change_series and cancel_series apply to these. Null in the replay of a response that was stored without it.';

alter type booking.alert add attribute decimals integer;
comment on column booking.alert.decimals is 'The number of decimal places of currency. Null unless the alert is about a refund or a dispute.';

alter type booking.dispute add attribute decimals integer;
comment on column booking.dispute.decimals is 'The number of decimal places of currency. Null in the replay of a response that was stored without it.';

alter type booking.statement_row add attribute decimals integer;
comment on column booking.statement_row.decimals is 'The number of decimal places of unit, which is 0 for visits.';

alter type booking.revenue_row add attribute settled_decimals integer;
comment on column booking.revenue_row.settled_decimals is 'The number of decimal places of settled_currency. Null if there is no settled_currency.';
