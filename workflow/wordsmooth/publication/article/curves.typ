{% import "parts.typ" as parts %}
{% set corpus = corpora.learning_curves[0] %}
{% set curves = corpus ~ "/learning_curves/curves" %}
{% set sizes = found.table(curves, variant="none").labelled_texts %}
{% set few = sizes[sizes <= [2000, sizes.max() / 4]|min] %}
{% set size = few.max() if few|length else sizes.min() %}
{% set methods = {
  "paper": "The paper's smoothing",
  "pooled": "Smoothing by one word2vec, with no labels",
  "stemming": "Stemming",
  "distributional": "Distributional clustering",
  "added_vectors": "Word vectors as further features",
  "hidden_topics": "Topics as further features",
  "multi_granularity": "Topics of two sizes",
  "all_words": "All words, and not only nouns",
  "classifier": "The project's own classifier",
} %}
== When do word vectors pay?

Smoothing could matter most when labels are few, so @curves varies their number. With {{ count(size) }} labelled texts of
{{ parts.name(corpus) }}, the baseline scores {{ score(found.row(curves, variant="none", labelled_texts=size).macro_f) }}.
{% set unseen = found.table(curves, variant="none").set_index("labelled_texts").unseen %}
Then {{ percent(unseen[size]) }}% of the test tokens are new to it, against {{ percent(unseen.iloc[-1]) }}% with the most labels.
{% for variant, subject in [("paper", "The paper's smoothing"), ("pooled", "Smoothing by one pooled word2vec"), ("stemming", "Stemming"), ("distributional", "Distributional clustering"), ("added_vectors", "Adding the pooled vectors as features, much as the second paper does,")] %}
{% set row = found.row(curves, variant=variant, labelled_texts=size) %}
{% if row %}
{{ subject }} is {{ compared(row.gain_low, row.gain_high) }} the baseline, at {{ score(row.macro_f) }}.
{% endif %}
{% endfor %}
{% set rival = found.row(curves, variant="background_labels", labelled_texts=size) %}
{% if rival %}
The paper's method and distributional clustering also need the labels of the background. A plain SVM that trains on those too scores {{ score(rival.macro_f) }}.
{% endif %}

{% call parts.picture("curves", curves, "82%") %}
Macro-F against the number of labelled texts on {{ parts.name(corpus) }}.
{% endcall %}

{% if config.comparison.run %}
The first paper leaves a comparison with other methods to future work. @methods makes one, by training on each
corpus's background and testing on its evaluation part. Its topic features are in the manner of Phan et al. @phan
and Chen et al. @chen, but are learned from the background and not from a large outside corpus, so those rows do not test those papers.

{% call parts.scores("methods", ["Method"] + corpora.learning_curves, "Macro-F of the baseline, and each other method's gain over it. A star marks a 95% interval that excludes 0.") %}
{% for method in found.rows(corpus ~ "/comparison/summary") %}
[{{ "No smoothing" if method.method == "none" else methods.get(method.method, method.method) }}],
{% for each in corpora.learning_curves %}
{% set row = found.row(each ~ "/comparison/summary", method=method.method) %}
[{{ score(row.macro_f) if row.method == "none" else starred(row) }}],
{% endfor %}
{% endfor %}
{% endcall %}
{% endif %}
