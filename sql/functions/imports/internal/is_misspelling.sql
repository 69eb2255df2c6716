-- Whether p_label is within one edit of p_expected, or within two if both have eight characters or more.
-- An edit inserts, deletes or replaces a character, or swaps two adjacent ones.
create or replace function booking_core.is_misspelling(p_label text, p_expected text)
returns boolean
language plpgsql immutable
as $$
declare
  v_max_edits integer := case when least(length(p_label), length(p_expected)) >= 8 then 2 else 1 end;
  v_distances integer[];
begin
  if abs(length(p_label) - length(p_expected)) > v_max_edits then
    return false;
  end if;

  -- v_distances[i][j] is the distance between the first i characters of p_label and the first j of p_expected.
  v_distances := array_fill(0, array[length(p_label) + 1, length(p_expected) + 1], '{0,0}');
  for i in 0..length(p_label) loop
    for j in 0..length(p_expected) loop
      v_distances[i][j] := case when i = 0 or j = 0 then i + j else least(
        v_distances[i - 1][j] + 1,
        v_distances[i][j - 1] + 1,
        v_distances[i - 1][j - 1] + (substr(p_label, i, 1) <> substr(p_expected, j, 1))::integer,
        case when substr(p_label, i - 1, 2) = reverse(substr(p_expected, j - 1, 2))
          then v_distances[i - 2][j - 2] + 1 end
      ) end;
    end loop;
  end loop;

  return v_distances[length(p_label)][length(p_expected)] <= v_max_edits;
end
$$;
