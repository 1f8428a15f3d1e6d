# What the jobs run in under `snakemake --sdm conda`. Snakemake itself stays outside it.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  - pip:
      - chardet==7.8.0
      - gensim==4.4.0
      - jinja2==3.1.6
      - matplotlib==3.11.2
      - numba==0.68.1
      - numpy==2.4.6
      - pandas==3.1.2
      - pooch==1.9.0
      - py-rattler==0.30.0
      - pyarrow==27.0.0
      - python-calamine==0.12.0
      - python-dateutil==4.0.0
      - pyyaml==6.0.5
      - regex==2026.12.32
      - safetensors==0.8.0
      - scikit-learn==1.9.1
      - scipy==1.17.1
      - spacy==3.8.21
      - threadpoolctl==3.8.0
      - tokenizers==0.23.3
      - tomotopy==0.14.0
      - typst==0.15.2
      - wordllama==0.4.0.post1
