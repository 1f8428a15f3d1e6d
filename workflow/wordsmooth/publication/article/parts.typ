{% macro name(value) %}#raw({{ value|literal }});{% endmacro %}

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
#figure(image({{ ("/" ~ path ~ ".pdf")|literal }}, width: {{ width|safe }}), caption: [{{ caller() }}]) <{{ label|safe }}>
{% endmacro %}

{% macro word2vec(vectors) -%}
skip-gram with {{ vectors.size }} dimensions, {{ vectors.epochs }} {{ "pass" if vectors.epochs == 1 else "passes" }},
a window of {{ vectors.window }}, a minimum count of {{ vectors.min_count }} and
{{ "negative sampling" if vectors.negative else "hierarchical softmax" }}
{%- endmacro %}
