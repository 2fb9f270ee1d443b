import gc
import weakref
from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from data.caching import cache_results, discard_fields
from data.datasets.teaching import generate_teaching_field


def create_array_cache(max_entries, max_bytes):
    """Return a cached function, and the list of the arguments that it has computed."""
    calls = []

    @cache_results(max_entries, max_bytes)
    def create_array(byte_count, field=None):
        calls.append(byte_count)
        return {"values": (np.zeros(byte_count, np.uint8),)}

    return create_array, calls


def test_the_least_recently_used_entry_is_evicted_at_max_bytes():
    create_array, calls = create_array_cache(100, 1000)
    for byte_count in 400, 401, 400, 402, 400, 401:
        create_array(byte_count)
    assert calls == [400, 401, 402, 401]


def test_small_entries_are_evicted_at_max_entries():
    create_array, calls = create_array_cache(2, 1000)
    for byte_count in 1, 2, 1, 3, 2:
        create_array(byte_count)
    assert calls == [1, 2, 3, 2]


def test_a_result_over_max_bytes_is_kept_alone():
    create_array, calls = create_array_cache(100, 1000)
    for byte_count in 1, 5000, 5000, 1, 5000:
        create_array(byte_count)
    assert calls == [1, 5000, 1, 5000]


def test_a_discarded_field_is_released_and_not_cached_again():
    create_array, calls = create_array_cache(100, 1000)
    other_field = generate_teaching_field(sample_count=20)
    field = replace(other_field, key="discarded")
    create_array(1, field=field)
    create_array(2, other_field)
    discard_fields(lambda candidate: candidate.key == "discarded")
    create_array(1, field=field)
    create_array(2, other_field)
    assert calls == [1, 2, 1]
    reference = weakref.ref(field)
    del field
    gc.collect()
    assert reference() is None


def test_evicting_a_field_releases_the_results_computed_from_it():
    create_array, _ = create_array_cache(100, 1000)
    load_field = cache_results(1)(generate_teaching_field)
    reference = weakref.ref(load_field(1, 20))
    create_array(1, reference())
    load_field(2, 20)
    gc.collect()
    assert reference() is None


def test_evicting_a_field_releases_the_results_computed_from_its_derived_field():
    create_array, _ = create_array_cache(100, 1000)
    load_field = cache_results(1)(generate_teaching_field)
    derive_field = cache_results(4)(lambda field: replace(field, title="Derived"))
    reference = weakref.ref(derive_field(load_field(1, 20)))
    create_array(1, reference())
    load_field(2, 20)
    gc.collect()
    assert reference() is None


def test_evicting_a_derived_field_releases_its_results_and_keeps_those_of_its_source():
    create_array, calls = create_array_cache(100, 1000)
    derive_field = cache_results(1)(lambda field, title: replace(field, title=title))
    field = generate_teaching_field(sample_count=20)
    reference = weakref.ref(derive_field(field, "First"))
    create_array(1, reference())
    create_array(2, field)
    derive_field(field, "Second")
    create_array(2, field)
    gc.collect()
    assert reference() is None
    assert calls == [1, 2]


def test_data_that_a_result_fills_in_later_counts_towards_max_bytes():
    calls = []

    @cache_results(100, 10_000)
    def create_value(index):
        calls.append(index)
        return SimpleNamespace(deferred_byte_count=6000)

    for index in 1, 2, 1:
        create_value(index)
    assert calls == [1, 2, 1]
