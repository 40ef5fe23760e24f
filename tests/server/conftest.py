import pytest
from served import served


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with served(tmp_path_factory.mktemp("state")) as one:
        yield one


@pytest.fixture
def port(server):
    return server.port


@pytest.fixture
def send(server):
    return server.send
