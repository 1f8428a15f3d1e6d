# An alternative to .venv: micromamba create -f envs/environment.yaml
name: wordsmooth
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - gensim=4.4
  - jsonschema
  - matplotlib-base
  - pandas=3
  - pip
  - pooch
  - pyarrow
  - pyyaml
  - regex
  - scikit-learn=1.9
  - spacy=3.8
  - pip:
      # conda-forge has no Snakemake, so pip adds it with this project.
      - --editable ..
