import pytest
from pydantic import BaseModel

from data.cache_keys import FieldsCacheKey
from data.models.facies import Facies


def test_dataclass_key_is_its_class_name_and_field_values():
    assert Facies("Sand", "#F0E442", "x", 7).cache_key == ("Facies", "Sand", "#F0E442", "x", 7)


def test_pydantic_key_is_its_class_name_and_field_values():
    class Point(FieldsCacheKey, BaseModel):
        x: int
        y: int = 2

    assert Point(x=1).cache_key == (Point.__qualname__, 1, 2)


def test_class_without_declared_fields_has_no_key():
    with pytest.raises(TypeError, match="requires a dataclass or a pydantic model"):
        _ = FieldsCacheKey().cache_key
