-- Sets a date_format or decimal that no option gave, if all the unambiguous cells of the file agree on it.
create or replace function booking_core.apply_observed_formats(p_import booking_core.import)
returns booking_core.import
language plpgsql immutable
as $$
declare
  v_import booking_core.import := p_import;
begin
  v_import.date_format := coalesce(p_import.date_format, (
    select min(f) from unnest(p_import.observed_formats) f where f in ('dmy', 'mdy') having count(*) = 1
  ));
  v_import.decimal := coalesce(p_import.decimal, (
    select min(f) from unnest(p_import.observed_formats) f where f in ('point', 'comma') having count(*) = 1
  ));
  return v_import;
end
$$;
