{% import "parts.typ" as parts %}
{% set corpus = corpora.word2vec[0] %}
{% set here = corpus ~ "/word2vec/" %}
{% set techniques = found.rows(here ~ "techniques") %}
{% set papers = techniques|selectattr("paper", "gt", 0)|list %}
{% set wins = found.row("claims", number=8, corpus=corpus) %}
== Word2vec with tf-idf

@techniques repeats the paper's Table 1 on {{ parts.name(corpus) }}.
{{ found.caption(here ~ "techniques").partition("categories. ")[2]|tidy }}
{% if papers %}
Our scores differ from the paper's by at most {{ score(papers|map(attribute="difference")|map("abs")|max) }}.
{% set best, theirs = papers|max(attribute="accuracy"), papers|max(attribute="paper") %}
The best of its techniques is {{ parts.name(best.technique) }} for us{{ ", as in the paper" if best == theirs }}
{%- if best != theirs %}
, and {{ parts.name(theirs.technique) }} in the paper
{%- endif %}
.
{% endif %}
One set of categories says little, since one text is worth {{ score(1 / techniques[0].texts, ".4f")|tidy }} of accuracy there.

{% call parts.scores("techniques", ["Technique", "Ours"] + (["The paper"] if papers else []), "Accuracy on " ~ techniques[0].members ~ ".") %}
{% for row in techniques %}
[{{ parts.name(row.technique) }}], [{{ score(row.accuracy) }}], {% if papers %}[{{ score(row.paper) if row in papers }}],{% endif %}

{% endfor %}
{% endcall %}

{% if wins %}
*Does the combination mostly win?* Taking {{ wins.reading }}, it beats tf-idf on {{ wins.detail }}, a share of
{{ measured(wins) }}. {{ wins.caveat|tidy }} So the claim {{ wins.finding }}.
{% set others = found.rows("claim_readings", number=8, corpus=corpus)|rejectattr("reading", "eq", wins.reading)|list %}
{% set overrides = others|selectattr("reading", "startingwith", "override")|list %}
{% for row in others if row not in overrides %}
Taking {{ row.reading }}, it wins on {{ row.detail }}, a share of {{ measured(row) }}.
{% endfor %}
{% if overrides %}
We also tried {{ counted(overrides|length, "other setting") }} of the vectors and weights, on fewer pairs. The claim holds under
{{ overrides|selectattr("verdict", "eq", "holds")|list|length or "none" }} of them, and fails under
{{ overrides|selectattr("verdict", "eq", "does not hold")|list|length or "none" }}.
{% endif %}
{% set losses = found.row("claims", number=9, corpus=corpus) %}
{% if losses and losses.estimate == losses.estimate %}
The paper bounds its losses by .01. For us {{ losses.detail }}, by up to {{ measured(losses) }}. {{ losses.caveat|tidy }}
{% endif %}
{% endif %}
@sizes shows accuracy as categories are added.

{% call parts.picture("sizes", here ~ "different_topics", "80%") %}
Accuracy against the number of categories on {{ parts.name(corpus) }}, as in the second paper's Figure 1.
{% endcall %}

{% set scaled = found.row(here ~ "summary", kind="pairs", technique="combined_scaled", against="tfidf") %}
{% set beside = found.row(here ~ "summary", kind="pairs", technique="combined_scaled", against="combined") %}
{% if scaled and beside %}
*Can it be made steadier?* The paper leaves open how to make the combination win more consistently. Over
{{ counted(scaled.sets, "pair") }} of categories, our scaled combination is {{ compared(scaled.low, scaled.high) }} tf-idf, at
{{ interval(scaled.difference, scaled.low, scaled.high) }}. It is {{ compared(beside.low, beside.high) }} the paper's combination, at
{{ interval(beside.difference, beside.low, beside.high) }}. It falls below tf-idf on {{ scaled.worse }} of those pairs.
{% endif %}
