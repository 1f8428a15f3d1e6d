{% import "exhibits.typ" as show with context %}
{% set table = found.table("newsgroups/word2vec/techniques").set_index("technique") %}
{% set versus = found.table("newsgroups/word2vec/all_pairs").set_index(["technique", "against"]) %}
{% set losses, plain = found.row("claims", number=9), found.row("newsgroups_plain/word2vec/summary", kind="pairs", technique="combined", against="tfidf") %}
== Word2vec beside tf-idf is a draw

{{ given(table.texts.max() == 740 and table.difference["tfidf_all_words"]|abs < 0.001 and table.accuracy["tfidf"] > table.accuracy["combined"]) }}
The second paper does not name the categories of its Table 1, but its scores are multiples of 1/740, and only one pair of newsgroups has 740 test posts. On that pair, tf-idf with stop words gets just the paper's score
(@techniques). The paper's combination leads its tf-idf by 12 posts, but 10 of those are what its tf-idf lost by dropping stop words. Our tf-idf gains by dropping them, and leads the combination.

{% set readings = found.table("claim_readings", number=8, corpus="newsgroups") %}
{{ given(combined.every_pair and not (readings.verdict == "holds").any() and losses.finding == "does not reproduce" and plain.high < 0) }}
One pair says little, so we scored all {{ combined.pairs }}. The combination wins on {{ combined.better }} and loses on {{ combined.worse }}, and its mean gain is {{ interval(combined.difference, combined.low, combined.high) }}. We also varied
the sets of categories, the vectors and the weights, and no such reading shows it to win most cases. The paper bounds its losses by .01, and {{ count(losses.exceptions) }} of ours are larger, by up to {{ measured(losses) }}. On the lower-case
version of the corpus, the combination is behind tf-idf, at {{ interval(plain.difference, plain.low, plain.high) }} over {{ plain.sets }} pairs.

{{ given(versus.low["w2v_weighted", "w2v_sum"] > 0 > versus.high["w2v_weighted", "tfidf"] and versus.low["combined", "w2v_weighted"] > 0) }}
{{ given(found.row("claims", number=14).low > 0 and scaled.better > 3 * scaled.worse) }}
Several of the paper's lesser findings hold. Weighting the vectors gains {{ score(versus.difference["w2v_weighted", "w2v_sum"]) }} over summing them, and still leaves them {{ score(-versus.difference["w2v_weighted", "tfidf"]) }} behind tf-idf. The techniques
draw apart as categories are added, though, and not together (@sizes). The combination sets a weaker block of features beside a stronger one, at whatever length each happens to have. Bringing both to unit length, and choosing the
vectors' weight on the training posts, gains {{ interval(scaled.difference, scaled.low, scaled.high) }} over tf-idf, and wins on {{ scaled.better }} pairs. So the vectors do know something that tf-idf does not. On whole posts, it is worth under a point.
{{ given(scaled.difference < 0.01) }}

{{ show.techniques("newsgroups") }}
{{ show.sizes("newsgroups") }}
