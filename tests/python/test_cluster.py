"""The cluster that a sweep starts is closed to the other users of the machine."""

import asyncio
import stat
from pathlib import Path

import psutil
import pytest
from distributed import Security
from distributed.comm import connect

from bouton._sweeps.cluster import connected


@pytest.fixture(scope="module")
def client():
    with connected(None, 1) as one:
        yield one


def addresses_of(client):
    (worker,) = client.cluster.scheduler.workers.values()
    return [client.scheduler.address, worker.address, worker.nanny]


def test_it_listens_only_with_tls_on_loopback(client):
    listening = {
        f"tls://{one.laddr.ip}:{one.laddr.port}"
        for process in [psutil.Process(), *psutil.Process().children(recursive=True)]
        for one in process.net_connections()
        if one.status == psutil.CONN_LISTEN
    }
    assert listening == set(addresses_of(client))
    assert all(address.startswith("tls://127.0.0.1:") for address in listening)


def test_each_port_asks_for_the_certificate_of_this_run(client):
    async def greet(address, security):
        arguments = security.get_connection_args("client")
        await (await connect(address, timeout=30 if security is own else 0.3, **arguments)).close()

    own = client.security
    stranger = Security.temporary()
    stranger.tls_ca_file = own.tls_ca_file  # so that only the cluster can object
    for address in addresses_of(client):
        asyncio.run(greet(address, own))
        with pytest.raises(OSError):
            asyncio.run(greet(address, stranger))


def test_a_worker_imports_from_a_private_folder(client):
    (worker,) = client.cluster.scheduler.workers.values()
    assert stat.S_IMODE(Path(worker.local_directory).parents[1].stat().st_mode) == 0o700
