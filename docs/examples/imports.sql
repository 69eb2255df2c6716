-- booking_ops.begin_import
select booking_ops.begin_import(
  'club', 'customers', '[{"delimiter": ",", "line": 1, "cells": ["name", "email", "age"]}]'
);

-- booking_ops.import_rows
select from booking_ops.begin_import(
  'club', 'customers', '[{"delimiter": ",", "line": 1, "cells": ["name", "email"]}]'
);
select booking_ops.import_rows('club', '[{"line": 2, "cells": ["Hana", "hana@example.com"]}]');

-- booking_ops.survey_rows
\set batch '[{"line": 2, "cells": ["Hana", "tennis", "15/03/2027 10:00"]}]'
select from booking_ops.begin_import(
  'club', 'bookings', '[{"delimiter": ",", "line": 1, "cells": ["name", "service", "starts_at"]}]'
);
select from booking_ops.survey_rows('club', :'batch');
select booking_ops.import_rows('club', :'batch') -> 'added' as added;
