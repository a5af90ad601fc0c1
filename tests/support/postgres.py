"""A real PostgreSQL server that the tests start themselves."""

import atexit
import functools
import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
import pytest

from factaudit.settings import Settings

ON_BOTH_DATABASES = ["sqlite", pytest.param("postgres", marks=pytest.mark.slow)]


def settings_for(kind, **options):
    """Settings that lead to a new, empty database."""
    if kind == "sqlite":
        return Settings(**options)
    server, name = _server(), f"test_{uuid.uuid4().hex}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return Settings(database_url=f"{server}/{name}", **options)


@functools.cache
def _server():
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if initdb is None:
        pytest.skip("PostgreSQL is not installed (Debian: apt-get install postgresql)")
    folder = Path(tempfile.mkdtemp(prefix="factaudit-postgres-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    if user:
        shutil.chown(folder, user)

    def run(program, *arguments):
        command = [Path(initdb).resolve().with_name(program), "-D", folder / "data", *arguments]
        subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    run("initdb", "--username=tester", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
    options = f"-p {port} -h 127.0.0.1 -k {folder} -c fsync=off -c timezone=Asia/Tokyo"
    run("pg_ctl", "start", "--wait", "--log", folder / "log", "-o", options)
    atexit.register(run, "pg_ctl", "stop", "--mode=immediate")
    return f"postgresql://tester@127.0.0.1:{port}"
