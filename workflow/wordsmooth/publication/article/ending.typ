#heading(numbering: none)[Checking these results]

In the wordsmooth repository, `{{ ("make full" if full else "make article")|safe }}` builds this text, and `make verify`
compares each result with the reference. The file `manifest.json` beside it has the settings, and the
checksum of every input and output. The workflow is written in Snakemake @snakemake.
{% if made_with.commit %}
This copy is from commit #raw({{ made_with.commit[:12]|literal }}).
{% endif %}
It was computed on {{ made_with.processor }}, with
{% for name, version in made_with.versions.items() if name not in ("wordsmooth", "wordllama") %}
{{ name }} {{ version.partition(" ")[0] }}{{ "." if loop.last else "," }}
{% endfor %}

#bibliography(bytes(```
{% include "references.yml" %}

```.text), title: "References", style: "ieee")
