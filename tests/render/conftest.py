import pytest


@pytest.fixture(params=[True, False], ids=["software", "gpu"])
def each_backend(request, display, monkeypatch):
    """Runs a test once as on software OpenGL and once as on a GPU, whichever the driver really is."""
    monkeypatch.setattr(display, "software", request.param)
