import os
import signal
import socket
import stat
import subprocess
import sys
from urllib.parse import urlsplit

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from slotkeeper.devtools.postgres.cluster import Cluster
from slotkeeper.errors import UserError

NO_FSYNC = {"fsync": "off"}

KILLED_OWNER_SCRIPT = """
import os, signal, sys, psycopg
from slotkeeper.devtools.postgres.cluster import Cluster

cluster = Cluster(sys.argv[1], {"fsync": "off"})
cluster.start()
psycopg.connect(cluster.get_url(), autocommit=True).execute("create table saved_rows as select 7 as n")
os.kill(os.getpid(), signal.SIGKILL)
"""


def select_value(url, expression):
    with psycopg.connect(url) as connection:
        return connection.execute(f"select {expression}").fetchone()[0]


def get_file_mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_new_cluster_is_durable_private_and_ready_to_migrate(tmp_path):
    with Cluster(tmp_path, {"work_mem": "7MB"}) as cluster:
        cluster.create_database("shop")
        cluster.create_database("shop")
        for role in ("postgres", "slotkeeper_owner", "slotkeeper_server"):
            assert select_value(cluster.get_url(role, "shop"), "session_user") == role
        expected = {
            "fsync": "on",
            "server_encoding": "UTF8",
            "listen_addresses": "127.0.0.1",
            "work_mem": "7MB",
        }
        assert {
            name: select_value(cluster.get_url(), f"current_setting('{name}')") for name in expected
        } == expected
        assert select_value(cluster.get_url(), "lower('É')") == "é"
        assert get_file_mode(tmp_path / "access.json") == 0o600
        with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
            psycopg.connect(make_conninfo(cluster.get_url(), password="wrong"))
    assert not (tmp_path / "data" / "postmaster.pid").exists()


def test_directory_may_have_long_unusual_name_and_private_parent(tmp_path):
    private_directory = tmp_path / "private"
    private_directory.mkdir(mode=0o700)
    with Cluster(private_directory / ("long" * 50) / 'it\'s "$odd" 日本', NO_FSYNC) as cluster:
        assert select_value(cluster.get_url(), "1") == 1
    assert get_file_mode(private_directory) == 0o700


def test_data_and_url_survive_restarts(tmp_path):
    with Cluster(tmp_path, NO_FSYNC) as cluster:
        cluster.create_database("shop")
        url = cluster.get_url("slotkeeper_server", "shop")
        start_time = select_value(url, "pg_postmaster_start_time()")
        cluster.restart()
        assert select_value(url, "pg_postmaster_start_time()") > start_time
    with Cluster(tmp_path, NO_FSYNC):
        assert select_value(url, "current_database()") == "shop"


def test_cluster_uses_another_port_when_previous_is_in_use(tmp_path):
    with Cluster(tmp_path, NO_FSYNC) as cluster:
        port = urlsplit(cluster.get_url()).port
    with socket.create_server(("127.0.0.1", port)), Cluster(tmp_path, NO_FSYNC) as cluster:
        assert select_value(cluster.get_url(), "inet_server_port()") != port


def test_directory_in_use_is_rejected_without_stopping_its_server(tmp_path):
    with Cluster(tmp_path, NO_FSYNC) as cluster:
        with pytest.raises(UserError, match="in use by another process"):
            Cluster(tmp_path).start()
        assert select_value(cluster.get_url(), "1") == 1


@pytest.mark.parametrize("is_server_killed", [False, True], ids=["server left running", "server killed too"])
def test_cluster_recovers_after_owner_process_is_killed(tmp_path, is_server_killed):
    owner = subprocess.run([sys.executable, "-c", KILLED_OWNER_SCRIPT, tmp_path], check=False)
    assert owner.returncode == -signal.SIGKILL
    if is_server_killed:
        os.kill(int((tmp_path / "data" / "postmaster.pid").read_text().split()[0]), signal.SIGKILL)
    with Cluster(tmp_path, NO_FSYNC) as cluster:
        assert select_value(cluster.get_url(), "n from saved_rows") == 7


def test_process_that_reuses_pid_of_stale_pid_file_is_not_signalled(tmp_path):
    pid_file = tmp_path / "data" / "postmaster.pid"
    with Cluster(tmp_path, NO_FSYNC):
        _, other_lines = pid_file.read_text().split("\n", 1)
    with subprocess.Popen(
        ["cat"], stdin=subprocess.PIPE, user=pid_file.parent.stat().st_uid
    ) as unrelated_process:
        pid_file.write_text(f"{unrelated_process.pid}\n{other_lines}")
        with Cluster(tmp_path, NO_FSYNC) as cluster:
            assert select_value(cluster.get_url(), "1") == 1
        assert unrelated_process.poll() is None


def test_failed_start_reports_cause_and_unlocks_directory(tmp_path):
    with pytest.raises(UserError, match="no_such_setting"):
        Cluster(tmp_path, NO_FSYNC | {"no_such_setting": 1}).start()
    with Cluster(tmp_path, NO_FSYNC) as cluster:
        assert select_value(cluster.get_url(), "1") == 1


def test_missing_postgresql_error_names_package_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("SLOTKEEPER_PG_BIN", str(tmp_path))
    with pytest.raises(UserError, match="apt-get install postgresql"):
        Cluster(tmp_path)
