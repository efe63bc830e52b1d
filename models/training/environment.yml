name: evlux-training
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pytorch-cpu=2.10
  - av=17
  - numba=0.68
  - numpy=2.5
  - onnx=1.21
  - onnxruntime=1.24
  - pillow=12
  - safetensors
  - scikit-image=0.26
  - scipy
  - mypy=1.20
  - pytest
  - ruff=0.16
