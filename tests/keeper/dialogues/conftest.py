import pytest


def pytest_itemcollected(item):
    if item.path.name == "test_properties.py":
        item.add_marker(pytest.mark.sweep)
