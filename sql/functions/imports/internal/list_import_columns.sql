-- The columns of a kind of file. aliases are other products' labels, normalized, in order of preference.
-- label_pattern and value_pattern match an unknown column that probably holds this one: see validate_header.
create or replace function booking_core.list_import_columns(p_kind text)
returns table (name text, type text, aliases text[], label_pattern text, value_pattern text)
language sql immutable
as $$
  select c.name, c.type, c.aliases::text[], c.label_pattern, c.value_pattern
  from (values
    (null, 'name', 'text', '{fullname,customername,clientname,customer,client,contactname,membername}', null, null),
    (null, 'first_name', 'text', '{givenname,forename,clientfirstname,customerfirstname}', 'firstname', null),
    (null, 'middle_name', 'text', '{additionalname}', null, null),
    (null, 'last_name', 'text', '{surname,familyname,clientlastname,customerlastname}', 'lastname|surname', null),
    (null, 'email', 'email',
     '{emailaddress,customeremail,clientemail,email1value,email2value,email3value,email2address,email3address}',
     '^e?mail$|email(address)?$', '^[^@\s]+@[^@\s]+\.[^@\s]+$'),
    (null, 'phone', 'phone',
     '{phonenumber,telephone,clientphone,customerphone,mobilephone,mobile,mobilenumber,cellphone,primaryphone,
       phone1value,phone2value,phone3value,homephone,businessphone,workphone,otherphone}', null, null),
    ('{customers}'::text[], 'company', 'text', '{companyname,organizationname,organization1name}', null, null),
    ('{customers}', 'tier', 'code', '{membershiptier}', null, null),
    ('{credits}', 'amount', 'amount', '{}', 'amount|balance', null),
    ('{credits}', 'pack', 'code', '{package}', null, null),
    ('{credits}', 'visits', 'integer', '{visitsleft,visitsremaining}', 'remaining|left$|^sessions', null),
    ('{credits}', 'expires_on', 'date', '{expires,expiry,expirydate,expiration,expirationdate,validuntil}',
     'expir|^valid|until', '^\d{1,4}[-./]\d\d?[-./]\d{2,4}'),
    ('{credits}', 'external_id', 'text', '{}', null, null),
    ('{bookings}', 'external_id', 'text', '{appointmentid,bookingid}', null, null),
    ('{bookings}', 'service', 'code', '{servicename,appointmenttype,type}', null, null),
    ('{bookings}', 'starts_at', 'timestamp', '{startdatetime,starttime,start,starts,datetime,time}',
     null, '^\d{1,4}[-./]\d\d?[-./]\d{2,4}'),
    ('{bookings}', 'start_date', 'timestamp', '{appointmentdate,date}', null, null),
    ('{bookings}', 'ends_at', 'timestamp', '{enddatetime,endtime,end,ends}', '^(finish|until$|to$)', null),
    ('{bookings}', 'end_date', 'timestamp', '{}', null, null),
    ('{bookings}', 'minutes', 'duration', '{duration,durationminutes,durationmins,durationmin}',
     'duration|length|minutes|^mins?$|^hours$', null),
    ('{bookings}', 'time_zone', 'text', '{}', null, null),
    ('{bookings}', 'resource', 'code', '{resourcename}', '^(court|room)(name|no|number)?$', null),
    ('{bookings}', 'location', 'code', '{}', null, null),
    ('{bookings}', 'calendar', 'code', '{staff,staffname,teammember,meetingresources}', null, null),
    ('{bookings}', 'location_name', 'code', '{}', null, null),
    ('{bookings}', 'guests', 'integer', '{partysize}', 'guests|^(players|people|persons|seats)$', null),
    ('{bookings}', 'total', 'amount', '{price,appointmentprice,totalprice}', 'price|^(total|amount|cost$)', null),
    ('{bookings}', 'paid', 'payment', '{amountpaid,paidamount,amountpaidonline}',
     'paid|deposit|prepay|payment', '^\D{0,4}\d[\d,.'' ]{0,9}\D{0,4}$'),
    ('{bookings}', 'is_paid', 'boolean', '{paid?}', null, null),
    ('{bookings}', 'status', 'status', '{bookingstatus,appointmentstatus}', null, null),
    ('{bookings}', 'cancelled', 'flag', '{canceled,cancelled?,canceled?,datecanceled,datecancelled}',
     'cancell?ed(at|on|date)?$', null),
    ('{bookings}', 'all_day', 'boolean', '{alldayevent}', null, null),
    ('{bookings}', 'subject', 'long_text', '{}', null, null),
    ('{bookings}', 'categories', 'long_text', '{}', null, null),
    ('{bookings}', 'required_attendees', 'long_text', '{}', null, null),
    ('{bookings}', 'meeting_organizer', 'long_text', '{}', null, null)
  ) c (kinds, name, type, aliases, label_pattern, value_pattern)
  where c.kinds is null or p_kind = any (c.kinds)
$$;
