import numpy as np
import onnx
from make_fixtures import EXAMPLE, FIXTURES, run_example


def test_the_guide_shows_the_example():
    assert EXAMPLE.read_text() in (FIXTURES.parents[1] / "docs/own-model.md").read_text()


def test_the_example_writes_the_model_that_the_browser_test_opens(tmp_path):
    expected = np.fromfile(FIXTURES / "my-net-output.f32", dtype=np.float32)
    assert np.abs(run_example(tmp_path).ravel() - expected).max() < 1e-6
    written, committed = (
        onnx.load(folder / "my-net.onnx").graph for folder in (tmp_path, FIXTURES)
    )
    assert (written.node, written.input) == (committed.node, committed.input)
