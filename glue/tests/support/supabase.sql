-- The roles, schemas and privileges of a Supabase project that affect Slotkeeper. Run it as supabase_admin, in a
-- cluster whose initial superuser is postgres.
alter role postgres rename to initial_superuser;
create role postgres login createdb createrole replication bypassrls password 'test';
alter role postgres set search_path = public, extensions;
alter database postgres owner to postgres;

create role anon;
create role authenticated;
create role service_role bypassrls;
create role authenticator login noinherit password 'test' in role anon, authenticated, service_role;
alter role anon set statement_timeout = '3s';
alter role authenticated set statement_timeout = '8s';

create schema extensions authorization postgres;
create extension pgcrypto with schema extensions;
grant usage on schema public, extensions to anon, authenticated, service_role;
alter default privileges for role postgres in schema public grant all on functions to anon, authenticated, service_role;

create schema auth;
create table auth.users (id uuid primary key, email varchar(255), email_confirmed_at timestamptz, raw_user_meta_data jsonb);
create table auth.sessions (id uuid primary key, user_id uuid not null references auth.users on delete cascade);
grant usage on schema auth to postgres;
grant select on all tables in schema auth to postgres;
