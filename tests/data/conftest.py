import pytest

from data.readers.assembly import read_field
from data.readers.overrides import ImportOverrides
from data.writers.csv import iterate_field_csv


@pytest.fixture
def read_contents(tmp_path):
    """Return a function that writes file0.txt, file1.txt and so on, and calls `read_field`."""

    def write_and_read(*contents, **overrides):
        paths = [tmp_path / f"file{index}.txt" for index in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_field(paths, ImportOverrides(**overrides))

    return write_and_read


@pytest.fixture
def convert_to_csv(read_contents):
    """Return a function that imports file contents, and formats the field as CSV."""

    def convert_contents(*contents):
        field, _ = read_contents(*contents)
        return "".join(iterate_field_csv(field))

    return convert_contents
