{# The tables and figures, which the argument and the plain report share. #}
{% import "words.typ" as words %}
{% set focus = config.smoothing.focus %}
{% set at_focus = "θ = " ~ focus.theta|string|tidy ~ " and l = " ~ focus.l|string|tidy %}

{# The caller gives the cells, row by row. #}
{% macro table(label, columns, alignments, headings, caption) %}
#figure(
  table(
    columns: ({{ columns|safe }},), align: ({{ alignments|safe }},),
    table.hline(stroke: 0.8pt),
    table.header({% for heading in headings %}[*{{ heading }}*], {% endfor %}),
    table.hline(stroke: 0.4pt),
{{ caller() }}
    table.hline(stroke: 0.8pt),
  ),
  caption: [{{ caption }}],
) <{{ label|safe }}>
{% endmacro %}

{# The first column holds names, and the others numbers. #}
{% macro scores(label, headings, caption) %}
{% set cells = caller() %}
{% call table(label, "auto" ~ ", auto" * (headings|length - 1), "left" ~ ", right" * (headings|length - 1), headings, caption) %}
{{ cells }}
{% endcall %}
{% endmacro %}

{% macro picture(label, path, width) %}
#figure(image({{ ("/" ~ path)|literal }} + pictures, width: {{ width|safe }}), caption: [{{ caller() }}]) <{{ label|safe }}>
{% endmacro %}

{% macro claims() %}
{% call table("claims", "auto, 1.3fr, 0.9fr, 1.55fr, 1.3fr", "right, left, left, left, left",
  ["", "Claim", "The paper", "Ours (95% interval)", "Finding"],
  "The claims, with each paper's central one in bold. Claims 1 to 5 are the first paper's. Other corpora are named where their finding differs.") %}
{% for c in found.claims() %}
{% set mark = "*"|safe if c.central else ""|safe %}
[{{ c.number }}], [{{ mark }}{{ c.claim|tidy }}{{ mark }}], [{{ c.papers_figure|tidy }}],
{% if c.corpus and c.estimate == c.estimate %}
[{{ measured(c) }} \ #detail[{{ c.measure|tidy }}, on {{ words.of(c.corpus) }}]],
[{{ mark }}{{ c.finding }}{{ mark }}{% if c|qualified %} \ #detail[{{ c|qualified }}]{% endif %}
{% for finding, rows in found.rows("claims", number=c.number)|groupby("finding") if finding|same_outcome != c.finding|same_outcome %}
 \ #detail[{{ finding }} on {% for row in rows %}{{ words.of(row.corpus) }}{{ " or " if not loop.last }}{% endfor %}]
{% endfor %}
],
{% else %}
[#detail[{{ c.detail }}]], [not measured],
{% endif %}
{% endfor %}
{% endcall %}
{% endmacro %}

{% macro by_corpus(label, studied, path, key, caption) %}
{% set headings = [""] %}
{% for corpus in studied %}{% set _ = headings.append(words.names.get(corpus, corpus)) %}{% endfor %}
{% call scores(label, headings, caption ~ " A star marks a 95% interval that excludes 0.") %}
{% for first in found.rows(studied[0] ~ path) %}
[{{ words.of(first[key]) }}],
{% for corpus in studied %}
{% set row = found.row(corpus ~ path, **{key: first[key]}) %}
[{{ score(row.macro_f) if first[key] == "none" else starred(row) }}],
{% endfor %}
{% endfor %}
{% endcall %}
{% endmacro %}

{% macro variants() %}
{{ by_corpus("variants", corpora.smoothing, "/smoothing/summary", "variant", "Macro-F without smoothing, and each method's gain over that, with θ and l chosen by validation.") }}
{% endmacro %}

{% macro methods() %}
{{ by_corpus("methods", corpora.learning_curves, "/comparison/summary", "method", "Macro-F without smoothing, and each method's gain over that, on each corpus's own split. Smoothing has a fixed " ~ at_focus ~ ".") }}
{% endmacro %}

{% macro overrides(corpus) %}
{% call scores("overrides", ["Change", "No smoothing", "Smoothing", "Gain (95% interval)"], "Macro-F on " ~ words.names.get(corpus, corpus) ~ " under other settings, at a fixed " ~ at_focus ~ ".") %}
{% for row in found.rows(corpus ~ "/smoothing/sensitivity") %}
[{{ words.of(row.override) }}], [{{ score(row.none) }}], [{{ score(row.paper) }}], [{{ tested(row) }}],
{% endfor %}
{% endcall %}
{% endmacro %}

{% macro examples(corpus) %}
{% call table("examples", "1fr, 0.9fr, 2fr", "left, left, left", ["The paper's cluster", "Our pair", "The cluster that it joins"],
  "Clusters that the paper chose to show, beside pairs of ours drawn at random, at a fixed " ~ at_focus ~ ".") %}
{% for row in found.rows(corpus ~ "/smoothing/pair_examples") %}
[{{ row.papers_cluster }}], [{{ row.our_pair }}], [{{ row.our_cluster|truncate(110) }}],
{% endfor %}
{% endcall %}
{% endmacro %}

{% macro techniques(corpus) %}
{% set rows = found.rows(corpus ~ "/word2vec/techniques") %}
{% set papers = rows|selectattr("paper", "gt", 0)|list %}
{% call scores("techniques", ["Technique", "Ours"] + (["The paper"] if papers else []), "Accuracy on " ~ rows[0].members ~ ".") %}
{% for row in rows %}
[{{ words.of(row.technique) }}], [{{ score(row.accuracy) }}], {% if papers %}[{{ score(row.paper) if row in papers }}],{% endif %}

{% endfor %}
{% endcall %}
{% endmacro %}

{% macro theta(corpus) %}
{% call picture("theta", corpus ~ "/smoothing/theta", "90%") %}
Macro-F against $theta$ on {{ words.of(corpus) }}, at the best $l$, as in the first paper's Figure 1. The paper's curve peaks at $theta$ = .65.
{% endcall %}
{% endmacro %}

{% macro planted(corpus) %}
{% call picture("planted", corpus ~ "/smoothing/planted", "95%") %}
The positive control on {{ words.of(corpus) }}, at a fixed {{ at_focus }}.
{% endcall %}
{% endmacro %}

{% macro underfit(corpus) %}
{% call picture("underfit", corpus ~ "/smoothing/underfit", "100%") %}
The gain under LibSVM's default kernel on {{ words.of(corpus) }}, at a fixed $l$ = {{ focus.l|string|tidy }}, from at most {{ count(config.underfit.training_texts) }} training texts.
{% endcall %}
{% endmacro %}

{% macro specifications(corpus) %}
{% call picture("specifications", corpus ~ "/smoothing/specifications", "100%") %}
The specification curve on {{ words.of(corpus) }}. Each column is one combination of choices, which are marked
under its gain. Those that replace no word are left out. The panel on the right shows invalid protocols, on a scale of its own.
{% endcall %}
{% endmacro %}

{% macro curves(corpus) %}
{% call picture("curves", corpus ~ "/learning_curves/curves", "95%") %}
Macro-F against the number of labelled texts, on {{ words.of(corpus) }}. Smoothing has a fixed {{ at_focus }}.
{% endcall %}
{% endmacro %}

{% macro sizes(corpus) %}
{% call picture("sizes", corpus ~ "/word2vec/different_topics", "88%") %}
Accuracy against the number of categories on {{ words.of(corpus) }}, as in the second paper's Figure 1.
{% endcall %}
{% endmacro %}
