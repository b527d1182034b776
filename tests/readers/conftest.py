import pytest
from pyarrow.fs import LocalFileSystem

from evcoref.readers import Fields, UnreadableFileError, read_articles


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return save


@pytest.fixture
def read(save):
    """The articles of a file with this name and content."""

    def read(name, content, **fields):
        return list(read_articles(LocalFileSystem(), save(name, content), Fields(**fields)))

    return read


@pytest.fixture
def read_until_fault(save):
    """The articles before the file's fault, whose message must match `cause`."""

    def read_until_fault(name, content, cause):
        found = []
        with pytest.raises(UnreadableFileError, match=cause):
            for article in read_articles(LocalFileSystem(), save(name, content), Fields()):
                found.append(article)
        return found

    return read_until_fault
