from tests.hosting.conftest import new_database, new_server  # noqa: F401
