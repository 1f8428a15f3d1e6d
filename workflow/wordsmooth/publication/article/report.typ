{# The tables of any run, with no argument. #}
{% import "words.typ" as words %}
{% import "exhibits.typ" as show with context %}
{% include "style.typ" %}

#heading-block(
  [Smoothing and weighting words with word2vec],
  [A report of one run],
)

#abstract[
This run tested {{ found.claims()|selectattr("corpus")|list|length }} claims of two papers on text classification: by Fukumoto and Suzuki @fukumoto, and by Lilleberg, Zhu and Zhang @lilleberg.
{% for c in found.claims() if c.central and c.corpus %}
On {{ words.of(c.corpus) }}, the claim that {{ c.claim[0]|lower ~ c.claim[1:] }} *{{ c.finding }}*: the {{ c.measure }} is {{ measured(c) }}.
{% endfor %}
Intervals are at 95%.
]

#notice[
{% if full %}
*This is a plain report of the tables.* The run's corpora or results are not those on which the project's article rests, so its argument is left out.
{% else %}
*This report rests on small stand-ins{{ " or on your own data" if config.corpora }}.* It comes from a default run, with {{ counted(seeds|length, "seed") }}. Its verdicts can
differ from those of the project's article, which `make full` rebuilds.
{% endif %}
]

{% include "methods.typ" %}

= Results

@claims has the verdicts. The tables and figures that they rest on follow it.

#set figure(placement: none)
{{ show.claims() }}
{% for corpus in corpora.smoothing[:1] %}
{{ show.variants() }}
{{ show.theta(corpus) }}
{% for name in ("planted", "underfit", "specifications") if found.has(corpus ~ "/smoothing/" ~ name) %}
{{ show[name](corpus) }}
{% endfor %}
{% endfor %}
{% for corpus in corpora.sensitivity[:1] %}
{{ show.overrides(corpus) }}
{% endfor %}
{% for corpus in corpora.learning_curves[:1] %}
{{ show.curves(corpus) }}
{{ show.methods() if config.comparison.run }}
{% endfor %}
{% for corpus in corpora.word2vec[:1] %}
{{ show.techniques(corpus) }}
{{ show.sizes(corpus) }}
{% endfor %}

{% include "ending.typ" %}
