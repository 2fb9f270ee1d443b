from xml.etree import ElementTree

from core.exports.registry import EXPORT_FORMATS
from tests.helpers.exports import FACIES_NAMES, create_request, export_text


def test_svg_has_every_facies_name_as_literal_text():
    svg = ElementTree.fromstring(export_text("svg", create_request(3, ("GR", "RHOB"))))
    assert set(FACIES_NAMES) <= {text.strip() for text in svg.itertext()}


def test_png_starts_with_the_png_signature():
    content = EXPORT_FORMATS["png"].write_bytes(create_request(3, ("GR", "RHOB")))
    assert content.startswith(b"\x89PNG")
