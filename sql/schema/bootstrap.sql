-- Prepares a database for Slotkeeper: three roles and two extensions. It is safe to run again.
--
-- Run it in the target database, as a superuser or as a CREATEROLE administrator who owns that
-- database. Then give the two login roles a password, or the credential that pg_hba.conf requires:
--
--   slotkeeper_owner     owns the tables, and runs migrations and backups
--   slotkeeper_definer   owns the functions; row-level security always applies to it; nobody logs in as it
--   slotkeeper_server    is the server's and the worker's login; it may call functions and nothing else

create extension if not exists btree_gist;
create extension if not exists pgcrypto;

do $$
declare
  v_role   name;
  v_schema regnamespace;
begin
  if current_setting('server_encoding') <> 'UTF8' then
    raise exception 'the database''s encoding is %, and Slotkeeper needs UTF8', current_setting('server_encoding');
  end if;

  -- Roles are shared by all databases of the server, so they may already exist.
  if to_regrole('slotkeeper_owner') is null then
    create role slotkeeper_owner login;
  end if;
  if to_regrole('slotkeeper_definer') is null then
    create role slotkeeper_definer nologin;
  end if;
  if to_regrole('slotkeeper_server') is null then
    create role slotkeeper_server login;
  end if;

  select rolname into v_role
  from pg_roles
  where rolname in ('slotkeeper_owner', 'slotkeeper_definer', 'slotkeeper_server')
    and (rolsuper or rolbypassrls);
  if found then
    raise exception 'role % would escape row-level security', v_role
      using hint = format('Run: alter role %I nosuperuser nobypassrls', v_role);
  end if;

  -- A deploy switches to the definer to create the functions.
  if not pg_has_role('slotkeeper_owner', 'slotkeeper_definer', 'member') then
    grant slotkeeper_definer to slotkeeper_owner;
  end if;

  execute format('grant connect, create on database %I to slotkeeper_owner', current_database());
  execute format('grant connect on database %I to slotkeeper_server', current_database());
  -- GRANT only warns if the current role lacks the grant option, so check that each grant took effect.
  if not has_database_privilege('slotkeeper_owner', current_database(), 'create') then
    raise exception 'could not let slotkeeper_owner create schemas in database %', current_database()
      using hint = 'Run this script as the owner of the database.';
  end if;

  -- The extensions may already be installed, in any schema.
  for v_role, v_schema in
    select rolname, extnamespace
    from pg_roles, pg_extension
    where rolname in ('slotkeeper_owner', 'slotkeeper_definer')
      and extname in ('btree_gist', 'pgcrypto')
      and not has_schema_privilege(rolname, extnamespace, 'usage')
  loop
    execute format('grant usage on schema %s to %I', v_schema, v_role);
    if not has_schema_privilege(v_role, v_schema, 'usage') then
      raise exception 'could not let % use schema %', v_role, v_schema
        using hint = format('As its owner, run: grant usage on schema %s to %I', v_schema, v_role);
    end if;
  end loop;
end
$$;
