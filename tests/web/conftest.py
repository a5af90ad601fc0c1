import pytest

from tests.support.web import running_site


@pytest.fixture
def site():
    with running_site() as running:
        yield running
