# conda-forge gives Python; pip then installs the locked versions, since conda-forge may lack PreliZ.
name: conjugacy
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pip:
      - -r requirements.txt
      - -e .
      # The main packages, for the reader. requirements.txt fixes their versions.
      - numpy
      - scipy
      - matplotlib
      - preliz
      - ipywidgets
      - jupyterlab
      - jupytext
      - nbval
