{% import "parts.typ" as parts %}
{% set here = smoothed ~ "/smoothing/" %}
{% set plain, paper, leaky = found.row(here ~ "summary", variant="none"), found.row(here ~ "summary", variant="paper"), found.row(here ~ "summary", variant="leaky") %}
{% set focus = config.smoothing.focus %}
== Word smoothing

On {{ parts.name(smoothed) }}, macro-F is {{ score(plain.macro_f) }} without smoothing and {{ score(paper.macro_f) }} with it. The paper's method is
{{ compared(paper.gain_low, paper.gain_high) }} the baseline, at {{ tested(paper) }}. Validation most often chooses
$theta$ = {{ paper.theta }} and $l$ = {{ paper.l }}{{ ", with " ~ paper.on_edge ~ " at the edge of our grid" if paper.on_edge }}, and {{ percent(paper.replaced, 1) }}% of the tokens are replaced. With $theta$ and $l$ chosen on the test
folds, as in the paper, the score is {{ score(paper.macro_f_best_on_test) }}. @variants has every variant and corpus, and @theta the
whole range of $theta$.
{% set most = found.row("claims", number=3, corpus=smoothed) %}
F rises in {{ most.detail }}, against the paper's {{ most.papers_figure }}.
{% set low = found.row("claims", number=5, corpus=smoothed) %}
{% if low.caveat and low.verdict == "holds" %}
Claim 5 holds, but only because smoothing scores below the baseline at every $theta$.
{% endif %}

{% call parts.scores("variants", ["Variant"] + corpora.smoothing, "Macro-F of each variant, with its gain over none in brackets. A star marks an interval that excludes 0. The gain is a mean over folds, so it is close to the difference of the scores but not equal to it.") %}
{% for variant in found.rows(here ~ "summary") %}
[{{ parts.name(variant.variant) }}{{ " (invalid)" if not variant.valid }}],
{% for corpus in corpora.smoothing %}
{% set row = found.row(corpus ~ "/smoothing/summary", variant=variant.variant) %}
[{{ score(row.macro_f) }}{{ " (" ~ starred(row) ~ ")" if row.variant != "none" }}],
{% endfor %}
{% endfor %}
{% endcall %}

{% call parts.picture("theta", here ~ "theta", "78%") %}
Macro-F against $theta$ on {{ parts.name(smoothed) }}, as in the first paper's Figure 1. The paper's curve peaks at $theta$ = .65.
{% endcall %}

{% if found.has(here ~ "controls") %}
{% set asks = {
  "shuffled": "Dealing the same words at random into clusters of the same sizes",
  "pairs_only": "Leaving out the spectral step, so that each set of connected pairs is a cluster,",
  "pretrained": "Clustering pretrained vectors in place of each category's own",
} %}
*Are the clusters any good?* We test them at one setting, $theta$ = {{ focus.theta }} and $l$ = {{ focus.l }}.
{% for control in found.rows(here ~ "controls") %}
{% if loop.first %}
There the paper's method scores {{ score(control.paper) }}.
{% endif %}
{{ asks.get(control.control, control.control) }} is {{ compared(control.over_paper_low, control.over_paper_high) }} that method, at
{{ tested(control, "over_paper") }}, and {{ compared(control.gain_low, control.gain_high) }} no smoothing.
{% endfor %}

{% endif %}
{% set pairs = found.row(here ~ "pairs", method="paper") %}
{% if pairs.pairs %}
*What are the pairs?* Of our {{ count(pairs.pairs) }} pairs at that setting, {{ percent(pairs.together) }}% occur together in a text, against
{{ percent(found.row(here ~ "pairs", method="shuffled").together) }}% if the same words are paired at random, and {{ percent(pairs.same_stem, 1) }}% share a stem.
The median paired word is in {{ counted(pairs.median_texts|int, "text") }} of its category. @examples sets some beside the paper's.

{% call parts.table("examples", "1fr, 0.9fr, 2fr", "left, left, left", ["The paper's cluster", "Our pair", "The cluster that it joins"],
  "Clusters that the paper chose to show, beside pairs of ours drawn at random.") %}
{% for row in found.rows(here ~ "pair_examples") %}
[{{ row.papers_cluster }}], [{{ row.our_pair }}], [{{ row.our_cluster|truncate(110) }}],
{% endfor %}
{% endcall %}
{% endif %}

{% if found.has(here ~ "planted") %}
{% set most = found.table(here ~ "planted").background.max() %}
{% set oracle, ours, pooled = found.row(here ~ "planted", background=most, method="oracle"), found.row(here ~ "planted", background=most, method="paper"), found.row(here ~ "planted", background=most, method="pooled") %}
*Could we have seen a gain?* {{ "Yes." if oracle.low > 0 else "Not reliably, on this corpus." }} We planted synonyms, by giving each word {{ config.planted.spellings }} spellings at random. Joining the true spellings
gains {{ interval(oracle.gain, oracle.low, oracle.high) }}. From {{ count(most) }} background texts, the paper's method gains
{{ interval(ours.gain, ours.low, ours.high) }}{{ ", and " ~ percent(ours.recovered) ~ "% of its pairs were planted" if ours.pairs }}. One pooled word2vec gains
{{ interval(pooled.gain, pooled.low, pooled.high) }}{{ ", with " ~ percent(pooled.recovered) ~ "% planted pairs" if pooled.pairs }}. @planted varies the amount of text.

{% call parts.picture("planted", here ~ "planted", "92%") %}
The positive control on {{ parts.name(smoothed) }}, at $theta$ = {{ focus.theta }} and $l$ = {{ focus.l }}.
{% endcall %}
{% endif %}

{% if found.has(here ~ "underfit") %}
*How can a gain appear?* The paper names LibSVM, but no kernel or cost. The default kernel is RBF, with $gamma$ one over the number of features. On short
texts it acts as a linear kernel with a cost of about $2 gamma C$. Smoothing leaves fewer features, and so raises that cost. If that is why an
SVM gains, shuffled clusters should gain as much, and holding $gamma$ fixed should remove the gain. @underfit tests both.
{{ underfit_finding(found.table(here ~ "underfit"))|tidy }}

{% call parts.picture("underfit", here ~ "underfit", "92%") %}
The gain under LibSVM's default kernel on {{ parts.name(smoothed) }}, at $l$ = {{ focus.l }}, from at most {{ count(config.underfit.training_texts) }} training texts.
{% endcall %}
{% endif %}

{% if corpora.sensitivity %}
{% set rows = found.rows(corpora.sensitivity[0] ~ "/smoothing/sensitivity") %}
*Does one of our settings decide it?* @overrides tries others. Of its {{ rows|length }} rows, smoothing
gains significantly in {{ rows|selectattr("gain_low", "gt", 0)|list|length or "none" }}, and loses significantly in
{{ "all" if rows|selectattr("gain_high", "lt", 0)|list|length == rows|length else rows|selectattr("gain_high", "lt", 0)|list|length or "none" }}.

{% call parts.scores("overrides", ["Change", "No smoothing", "Smoothing", "Gain (95% interval)"], "Macro-F on " ~ corpora.sensitivity[0] ~ " at θ = " ~ focus.theta ~ " and l = " ~ focus.l ~ ", under other settings. The workflow's config.yaml explains each.") %}
{% for row in rows %}
[{{ config.sensitivity[row.override]|settings if row.override in config.sensitivity else "None" }}], [{{ score(row.none) }}], [{{ score(row.paper) }}], [{{ tested(row) }}],
{% endfor %}
{% endcall %}
{% endif %}

{% if found.has(here ~ "specifications") %}
*Does any reading give the paper's gain?* The paper fixes nouns, hierarchical softmax, one nearest neighbour, a random representative and word
counts. @specifications draws combinations of the other choices, and scores each against a baseline that differs only in the smoothing.
{{ curve_finding(found.table(here ~ "specifications"))|tidy }}
{% for row in found.rows(here ~ "specification_tests") if row.group in ("faithful", "extensions") %}
{{ "Taking those that share vectors as one observation, the mean gain is" if row.group == "faithful" else "Over the " ~ row.combinations ~ " extensions, which depart from the paper, it is" }}
{{ interval(row.gain, row.low, row.high) }}.
{% endfor %}

{% call parts.picture("specifications", here ~ "specifications", "96%") %}
The specification curve on {{ parts.name(smoothed) }}. Each column is one combination of choices, which are marked
under its gain. Those that replace no word are left out. The panel on the right shows invalid protocols, on a scale of its own.
{% endcall %}
{% endif %}

{% if leaky %}
*What an invalid protocol would show.* Smoothing each text by its true category changes macro-F by {{ tested(leaky) }}.
{% if leaky.gain >= papers_gain %}
So a gain of the paper's size can come from a leak of the labels.
{% if leaky.theta_best_on_test == config.smoothing.theta|min and leaky.theta_best_on_test <= 0.5 %}
But the leak is largest at our lowest $theta$, whereas the paper's curve is at its worst there, and that speaks against a leak in the paper.
{% endif %}
{% endif %}
{% if found.has(here ~ "specifications") %}
{% set mixed = found.table(here ~ "specifications", protocol="other_scheme") %}
{% if mixed|length %}
Comparing smoothed SVMs that set each class against the rest with a baseline that votes between pairs is invalid too, and reaches the paper's gain in
{{ (mixed.gain >= papers_gain).sum() }} of {{ mixed|length }} combinations.
{% endif %}
{% endif %}
We report this as a warning to those who implement the method. We have no evidence that the authors used such a protocol.
{% endif %}
