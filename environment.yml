name: pattern-recognition
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12 # with ">=", Binder picks its own older Python
  - babel>=2.16
  - beautifulsoup4>=4.13
  - ipython>=8.3
  - ipywidgets>=8.1
  - joblib>=1.4
  - jupyterlab>=4.4
  - markdown-it-py>=3
  - matplotlib-base>=3.11,<3.12
  - mdit-py-plugins>=0.4
  - nbval>=0.11
  - numpy>=2.4,<2.6
  - pandas>=3.0,<3.2
  - pillow>=11
  - pytest-xdist>=3.6
  - scikit-learn>=1.9,<1.10
  - scipy>=1.17,<1.19
  - tqdm>=4.66
  - pip
  - pip:
      - clevercsv>=0.8.3
      - genanki>=0.13
      - jupyterlab-deck>=0.2
      - -e .
