{% import "exhibits.typ" as show with context %}
{% set plain, leaky = found.row(here ~ "summary", variant="none"), found.row(here ~ "summary", variant="leaky") %}
{% set by_theta = found.table(here ~ "theta", variant="paper").set_index("theta").macro_f %}
{% set overrides = found.table(here ~ "sensitivity") %}
== Word smoothing does not help

{{ given(by_theta.max() < plain.macro_f and by_theta[0.5] < by_theta[0.65] < by_theta[0.8] and paper.theta == by_theta.index.max()) }}
On arXiv titles the SVM scores {{ score(plain.macro_f) }} without smoothing. At the paper's threshold of $theta$ = .65, and with about as many clusters for each word as it had, smoothing replaces
{{ percent(fixed.replaced) }}% of the tokens and changes macro-F by {{ tested(fixed) }}. The best number of clusters cuts that loss to {{ score(plain.macro_f - by_theta[0.65]) }}. The paper's curve peaks at that threshold. Ours has no peak (@theta): it stays under the baseline, and climbs towards it as
fewer words are replaced. Left to choose, validation takes the highest threshold on offer, which replaces {{ percent(paper.replaced, 1) }}% of the tokens, and the change is then
{{ tested(paper) }}. So the method does best where it does least. Choosing on the test folds, as the paper did, gives {{ score(paper.macro_f_best_on_test) }}.

{% for corpus in corpora.smoothing %}
{% for variant in ("paper", "per_category", "pooled") %}
{{ given(found.row(corpus ~ "/smoothing/summary", variant=variant).gain_low < 0) -}}
{% endfor %}
{% endfor %}
{{ given((overrides.gain_high < 0).all()) }}
F rises in {{ found.row("claims", number=3).detail }}, where the paper has 22 of 24. Neither our other readings of the method nor the three other corpora show a gain (@variants). Nor is one of our
settings to blame: at the paper's threshold, smoothing loses under every change in @overrides.

{{ show.theta("arxiv") }}
{{ show.variants() }}
{{ show.overrides("arxiv") }}

== Why: its pairs are not synonyms

{% set ours, pooled = found.row(here ~ "planted", background=background, method="paper"), found.row(here ~ "planted", background=background, method="pooled") %}
{{ given(ours.high < 0 and ours.recovered < 0.1 and pooled.low > 0 and pooled.recovered > 5 * ours.recovered) }}
A null result means little unless the experiment could have shown a gain. So we planted synonyms, by giving each noun {{ config.planted.spellings }} spellings at random. That lowers the baseline to {{ score(oracle.baseline) }}, and
joining the true spellings wins back {{ interval(oracle.gain, oracle.low, oracle.high) }}, which is of the size that the paper reports. The paper's method, on the same texts, changes macro-F by
{{ interval(ours.gain, ours.low, ours.high) }}. Only {{ percent(ours.recovered) }}% of its pairs are ones that we planted (@planted). One word2vec over all the categories has more text to learn from:
{{ percent(pooled.recovered) }}% of its pairs are planted, and it gains {{ interval(pooled.gain, pooled.low, pooled.high) }}.

{% set shuffled, unjoined = found.row(here ~ "controls", control="shuffled"), found.row(here ~ "controls", control="pairs_only") %}
{% set good = found.row(here ~ "controls", control="pretrained") %}
{{ given(pairs.same_stem < 0.05 and pairs.median_texts < 10 and shuffled.over_paper_low < 0 < shuffled.over_paper_high) }}
{{ given(unjoined.over_paper_low > 0 > unjoined.gain_high and good.over_paper_low > 0 > good.gain) }}
What does the method pair instead? Of its {{ count(pairs.pairs) }} pairs in the real titles, {{ percent(pairs.together) }}% occur together in a title, against
{{ percent(found.row(here ~ "pairs", method="shuffled").together) }}% if the same words are paired at random. Only {{ percent(pairs.same_stem, 1) }}% share a stem. The median paired word is in
{{ counted(pairs.median_texts|int, "title") }} of its category. Two words so rare get nearly the same vector if they share those titles. @examples has some.
The spectral step then joins unrelated pairs, and leaving it out wins back {{ score(unjoined.over_paper) }} of the loss. The finished clusters do no better than the same words dealt into clusters at random:
the difference is {{ interval(-shuffled.over_paper, -shuffled.over_paper_high, -shuffled.over_paper_low) }}. Pretrained vectors remove most of the harm, but bring no gain either, at {{ tested(good) }}.

{{ show.planted("arxiv") }}
{{ show.examples("arxiv") }}

== How a gain can appear

{% set linear, rbf = found.row(here ~ "specification_tests", group="faithful, linear kernel"), found.row(here ~ "specification_tests", group="faithful, rbf kernel") %}
{% set faithful, beyond = found.row(here ~ "specification_tests", group="faithful"), found.row(here ~ "specification_tests", group="extensions") %}
{{ given(faithful.high < 0 and beyond.high < 0 and faithful.best_gain < papers_gain and linear.reach_a_quarter == 0 < rbf.reach_a_quarter) }}
The authors may have made some choice otherwise than we did, so we drew a specification curve @simonsohn. The paper fixes nouns, hierarchical softmax, one nearest neighbour, a random representative and word
counts. We drew {{ faithful.combinations }} combinations of the other choices, and scored each against a baseline that differs only in the smoothing (@specifications). Their mean gain is
{{ interval(faithful.gain, faithful.low, faithful.high) }}. Another {{ beyond.combinations }}, which may also depart from those five, do no better. None of the faithful ones reaches the paper's gain. But {{ rbf.reach_a_quarter }} reach a quarter of it, and
every one of those has a radial (RBF) kernel.

{% set low, like, high = found.row(here ~ "underfit", cost=100, theta=0.65, clusters="paper"), found.row(here ~ "underfit", cost=300, theta=0.65, clusters="paper"), found.row(here ~ "underfit", cost=3000, theta=0.65, clusters="paper") %}
{% set random = found.row(here ~ "underfit", cost=100, theta=0.65, clusters="shuffled") %}
{{ given(low.low > 0 and random.low > 0 and low.fixed_gamma_low < 0 and low.fixed_gamma < low.gain / 4) }}
{{ given(high.high < 0 and high.baseline > like.baseline > low.baseline and (like.baseline - 0.409)|abs < 0.03 and 0 < like.gain < papers_gain / 2) }}
That kernel is LibSVM's default, and the paper names LibSVM but no kernel or cost. The default width $gamma$ is one over the number of features. With so small a $gamma$, the SVM acts as a linear one with the cost
$2 gamma C$ @keerthi. Smoothing leaves fewer features, and so raises that cost, whatever the clusters mean. If the cost was too low, the score rises. @underfit bears this out. At $C$ = 100, smoothing gains
{{ interval(low.gain, low.low, low.high) }}, and shuffled clusters gain {{ score(random.gain) }}. With $gamma$ held fixed, the change is {{ gain(low.fixed_gamma) }}. At $C$ = 3,000, where the baseline is best, it is {{ gain(high.gain) }}.

{{ given(found.table(here ~ "underfit").gain.max() < papers_gain and found.row(here ~ "underfit", cost=1).baseline < 0.1) }}
{{ given(found.row(here ~ "underfit", cost=100, theta=0.5, clusters="paper").gain > low.gain) }}
This is a way to a gain, and no account of the paper's. At $C$ = 300 our baseline of {{ score(like.baseline) }} is near the paper's .409, and the gain is only {{ score(like.gain) }}. No cost gives a gain of the paper's size. Where the gain is largest, it keeps growing below
$theta$ = .65. And at LibSVM's default cost, our SVM learns almost nothing.

{% set mixed = found.table(here ~ "specifications", protocol="other_scheme") %}
{{ given(leaky.gain > papers_gain and leaky.theta_best_on_test == 0.5 and mixed.gain.max() > papers_gain) }}
Two invalid protocols do reach the paper's gain. Smoothing each text with the clusters of its true category leaks the label, and gains {{ score(leaky.gain) }}. But that leak is largest at $theta$ = .5, where the paper's curve is at its worst.
Setting smoothed SVMs, one for each class against the rest, beside a baseline that votes between pairs of classes reaches it in {{ (mixed.gain >= papers_gain).sum() }} of {{ mixed|length }} combinations.
We report both as warnings to those who implement the method. We have no evidence that the authors used either.

{{ show.specifications("arxiv") }}
{{ show.underfit("arxiv") }}
