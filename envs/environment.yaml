# An alternative to .venv: micromamba create -f envs/environment.yaml
name: wordsmooth
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pip:
      - --constraint requirements.txt
      - --editable ..
