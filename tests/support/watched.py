"""Runs tests/app's arclab_watched in place of Arclab. It counts the frames in which our code
allocates, and follows the locale."""

import re
from pathlib import Path
from unittest import mock

import harness


def in_use():
    """A context in which the harnesses start it."""
    program = Path(harness.ARCLAB).parent / "tests/app/arclab_watched"
    return mock.patch.object(harness, "ARCLAB", str(program))


def assert_no_allocation(messages, least_frames):
    found = re.search(r"(\d+) of (\d+) running frames allocated; building allocated (\d+)",
                      messages)
    assert found, messages
    allocating, frames, building = map(int, found.groups())
    assert building > 0, "the counter missed the allocations that build a scene"
    assert frames >= least_frames and allocating == 0, found[0]
