-- booking_ops.apply_venue: edits that were made since the file was exported or last applied
\ir ../support/setup.psql
select plan(10);
\ir fixtures.psql

-- A file without the edits.
\ir ../support/case.psql
select set_up_venue();
select patch_venue('{"services": {"game": {"price": "120"}}, "discount_codes": {"NEW": {"percent_off": 5}}}');
select throws_without_changes(
  'select booking_ops.apply_venue(build_venue())', 'version_conflict', 'apply_venue rejects a file that would undo edits'
);
select matches(
  catch_error('select booking_ops.apply_venue(build_venue())') ->> 'detail',
  'discount_codes.NEW \(by owner at 2027-03-01 09:00 UTC\), services.game.price .* export-venue --tenant club',
  'the error of apply_venue names the edits and the export command'
);
select booking_ops.apply_venue(build_venue(), overwrite_edits => true);
select is((select price from stored.services), 10000::bigint, 'apply_venue undoes edits with overwrite_edits');
select lives_ok($$ select set_up_venue(game => '{"price": "90"}') $$, 'apply_venue accepts later files after overwrite_edits');

-- An edit that is copied into the file.
\ir ../support/case.psql
select set_up_venue();
select patch_venue('{"services": {"game": {"price": "120"}}}');
select lives_ok(
  $$ select set_up_venue(game => '{"price": "120", "minutes": 90}') $$, 'apply_venue accepts a file that contains the edit'
);
select lives_ok($$ select set_up_venue(game => '{"price": "130"}') $$, 'a file that was applied with an edit can then change it');

-- Exported files.
\ir ../support/case.psql
select set_up_venue();
select booking_ops.export_venue('club') as old_export \gset
select patch_venue('{"services": {"game": {"price": "120"}}}');
select booking_ops.apply_venue(booking_ops.export_venue('club'));
select throws_code(
  format('select booking_ops.apply_venue(%L)', :'old_export'), 'version_conflict',
  'apply_venue rejects an export from before an edit, even after a later export was applied'
);
select throws_code('select set_up_venue()', 'version_conflict', 'apply_venue also rejects the original file then');
select lives_ok(
  $$ select booking_ops.apply_venue(merge_patch(booking_ops.export_venue('club'), '{"services": {"game": {"price": "1"}}}')) $$,
  'apply_venue lets an export from after an edit change the edited key'
);

-- A file that was exported from another database.
\ir ../support/case.psql
select set_up_venue('{"version": 50}');
select patch_venue('{"services": {"game": {"price": "120"}}}');
select throws_code(
  $$ select set_up_venue('{"version": 50}') $$, 'version_conflict', 'apply_venue rejects a foreign export that would undo an edit'
);

\ir ../support/teardown.psql
