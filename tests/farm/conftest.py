import pytest
from farm_rig import Cluster, write_scene


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def cluster(running):
    running.have_workers(2)
    running.begun()
    return running


@pytest.fixture
def scene(tmp_path):
    return write_scene(tmp_path / "source")
