import pytest

pytest.register_assert_rewrite("tests.cogs.inn", "tests.cogs.limits")
