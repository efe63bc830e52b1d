name: evlux-firefox
channels:
  - conda-forge
dependencies:
  - firefox=157.0
  - geckodriver=0.37.1
  - mesa-lavapipe=26.2.3
