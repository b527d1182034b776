import pytest

from evcoref.models import load_model
from evcoref.models.folder import find_model


@pytest.fixture(scope="session")
def model():
    return load_model(find_model("paper"))


@pytest.fixture(scope="session")
def parser(model):
    """The model's own, so that Stanza is loaded once."""
    return model._parser
