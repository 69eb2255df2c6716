-- The additional bootstrap for Citus. Run it on the coordinator as a superuser, and again after adding a node.
begin;

-- Nodes connect to each other as the role that is running the query.
alter role slotkeeper_definer login;

-- Only a superuser can copy roles to worker nodes. This grant makes the roles dependencies of the function below, so
-- Citus copies them with it.
set citus.enable_ddl_propagation = off;
create schema if not exists booking_citus;
grant usage on schema booking_citus to slotkeeper_owner, slotkeeper_definer, slotkeeper_server;
reset citus.enable_ddl_propagation;

-- Each shard has its own row type, which a function that takes the table's row type would reject. This event trigger
-- creates a cast for every shard, whether a deploy or the rebalancer creates the shard.
create or replace function booking_citus.cast_shard_rows()
returns event_trigger
language plpgsql set search_path = pg_catalog, pg_temp
as $$
declare
  v_statement text;
begin
  for v_statement in
    select format('create cast (%s as %s) with inout as implicit', shard.oid::regtype, parent.oid::regtype)
    from pg_type shard
    join pg_type parent on parent.typnamespace = shard.typnamespace
      and parent.typname = substring(shard.typname, '^(.+)_[0-9]+$')
    join pg_namespace n on n.oid = shard.typnamespace
    where n.nspname = 'booking_data' and shard.typtype = 'c' and pg_has_role(shard.typowner, 'usage')
      and not exists (select from pg_cast c where c.castsource = shard.oid and c.casttarget = parent.oid)
  loop
    execute v_statement;
  end loop;
end
$$;

-- Commit first, because the commands below run on separate connections.
commit;

-- Citus copies neither event triggers nor, by default, privileges on the database.
do $$
declare
  v_failure text;
begin
  select result into v_failure
  from run_command_on_all_nodes($node$ do $install$ begin
    set local citus.enable_ddl_propagation = off;
    execute format('grant connect on database %I to slotkeeper_definer, slotkeeper_server', current_database());
    execute format('grant connect, create on database %I to slotkeeper_owner', current_database());
    drop event trigger if exists slotkeeper_cast_shard_rows;
    create event trigger slotkeeper_cast_shard_rows on ddl_command_end when tag in ('CREATE TABLE')
    execute function booking_citus.cast_shard_rows();
  end $install$ $node$)
  where not success;

  if found then
    raise exception 'could not prepare a node: %', v_failure;
  end if;
end
$$;
