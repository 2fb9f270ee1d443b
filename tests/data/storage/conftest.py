import shutil
from contextlib import contextmanager

import pytest

from data.storage.uploads import Upload
from tests.helpers.paths import FORMATS_DIRECTORY


@pytest.fixture
def example_upload(empty_home):
    """Return a copy of the upload in tests/formats/upload-1."""
    upload = Upload("own-00000001")
    shutil.copytree(FORMATS_DIRECTORY / "upload-1", upload.directory)
    return upload


@pytest.fixture
def limit_file_size():
    """Return a context manager in which writing a file past `byte_count` bytes fails."""
    resource = pytest.importorskip("resource")

    @contextmanager
    def apply_limit(byte_count):
        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (byte_count, hard_limit))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, (soft_limit, hard_limit))

    return apply_limit
