import functools

import pytest

from works import servers_in


@pytest.fixture
def launch(tmp_path):
    with servers_in(tmp_path) as start:
        yield start


@pytest.fixture
def serve(launch):
    return functools.partial(launch, "fedwarp", "serve")
