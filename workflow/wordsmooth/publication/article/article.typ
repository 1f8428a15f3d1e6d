{# The full run's argument. Each `given` states a result that the sentences after it rest on. #}
{% import "exhibits.typ" as show with context %}
{{ given(corpora.smoothing == corpora.learning_curves == ["arxiv", "snippets", "tagmynews", "reuters"]) }}
{{ given(corpora.sensitivity == ["arxiv"] and corpora.word2vec == ["newsgroups", "newsgroups_plain"]) }}
{{ given(config.smoothing.focus == {"theta": 0.65, "l": 0.22} and config.tagger and config.smoothing.k == 1) }}
{% set here = "arxiv/smoothing/" %}
{% set curves = "arxiv/learning_curves/curves" %}
{% set most_labels = found.table(curves).labelled_texts.max() %}
{% set paper = found.row(here ~ "summary", variant="paper") %}
{% set fixed = found.row(here ~ "sensitivity", override="default") %}
{% set background = found.table(here ~ "planted").background.max() %}
{% set oracle = found.row(here ~ "planted", background=background, method="oracle") %}
{% set pairs = found.row(here ~ "pairs", method="paper") %}
{% set merged = found.row(curves, variant="distributional", labelled_texts=2000) %}
{% set added = found.row(curves, variant="added_vectors", labelled_texts=2000) %}
{% set wins = found.row("claims", number=8) %}
{% set combined = found.row("newsgroups/word2vec/all_pairs", technique="combined", against="tfidf") %}
{% set scaled = found.row("newsgroups/word2vec/all_pairs", technique="combined_scaled", against="tfidf") %}
{% include "style.typ" %}

#heading-block(
  [When does word2vec help a bag of words?],
  [A replication of two papers on text classification],
)

{{ given(paper.gain_low < 0 < paper.gain_high < papers_gain / 4 and fixed.gain_high < 0) }}
{{ given(oracle.low > papers_gain * 0.9 and pairs.together > 0.5 and merged.gain_low > 0 and added.gain_low > 0) }}
{{ given(wins.finding == "does not reproduce" and combined.low < 0 < combined.high and scaled.low > 0) }}
#abstract[
Fukumoto and Suzuki @fukumoto report that replacing similar words by one representative raises the macro-F of a classifier of titles by
{{ score(papers_gain) }}. Lilleberg, Zhu and Zhang @lilleberg report that word vectors weighted by tf-idf, set beside tf-idf itself, beat tf-idf in most
cases. We rebuilt both methods, and neither central claim held. On arXiv titles, which stand in for the first paper's private corpus, smoothing changes macro-F
by {{ gain(fixed.gain) }} at the paper's own threshold, and by {{ gain(paper.gain) }} when validation may turn it almost off. The study could have seen a
gain: joining synonyms that we planted gains {{ score(oracle.gain) }}. The method fails because the words that it joins are not synonyms, but mostly rare words from the same
titles. It can seem to work when the classifier is underfitted, and then random clusters gain too. Merging words does pay when labels are few: with 2,000,
clusters made by the words' categories gain {{ score(merged.gain) }}, and word vectors as further features {{ score(added.gain) }}. On the second paper's own corpus,
its combination wins on {{ combined.better }} of all {{ combined.pairs }} pairs of categories. Scaling its two halves turns that draw into a small, steady gain.
]

= Introduction

A title or a search snippet has a handful of words, so two texts on one subject often share none.
A classifier that counts words then has little to go on. Word2vec @mikolov places words with like
contexts near each other, and there are two plain ways to bring that knowledge to such a classifier. One
changes the words before they are counted. The other leaves the counts alone, and adds features made of the
vectors. We take one paper for each. Both methods are simple, need no outside resource, and end in a support vector machine (SVM), so a
practitioner could try either in an afternoon.

We ask whether each method works, why, and when merging words pays. We wrote both anew, without the authors' code. The first paper's data, titles from the Japan Science
and Technology Agency (JST), is not public, so we can only ask whether its findings carry over to other short texts. The second paper used 20 Newsgroups, which is public, but it
does not say which categories lie behind its scores. Nothing here shows that a figure in either paper is wrong.

= Related work

Merging words into classes is older than word2vec. Baker and McCallum @baker clustered words by how they are spread over the categories, and so shrank a
vocabulary greatly at little cost in accuracy. Bekkerman et al. @bekkerman gave such clusters to an SVM, and found that they beat plain words on one corpus and not on two others. Both let
the labels decide which words are alike. The first paper uses the labels only to divide the corpus, and lets word2vec decide within each part. Each part is
small, and Antoniak and Mimno @antoniak found that a word's nearest neighbours are unstable in small corpora.

The other line of work adds features. Phan, Nguyen and Horiguchi @phan added topics from a large outside corpus to search snippets, and Chen, Jin and Shen @chen chose topics of several
sizes. Zhang et al. @zhang need no outside corpus: they classify the test texts in an order, an information path, along which earlier texts help later ones. The second
paper belongs here too, with vectors for topics. All of these compete with a linear model on words, which Wang and Manning @wang showed to be hard to beat when it is set up well.

{% include "methods.typ" %}

= Results

@claims has the verdict on each claim. The rest of this section explains the two central ones.

{{ show.claims() }}

{% include "smoothing.typ" %}

{% include "curves.typ" %}

{% include "word2vec.typ" %}

#place.flush()
= Discussion

Our results fit one account. A linear SVM with enough labels already learns a weight for nearly every word that it will meet. Merging can repair only the words that it has not seen,
and it charges for that on all the others, since two words that share a feature can no longer have different weights. So it pays while many test words are new,
and only if the merged words tell the same category. Adding features takes nothing away from the counts, which is why it gains about as much when labels are few, and does not turn into a loss on
arXiv titles when they are many. Its risk is one of scale, which validation can settle.

For a practitioner, the order of the remedies is clear. Labels for related texts are worth most as training data. Unlabelled texts are worth most as word vectors beside the counts. Neither paper's method, as published, would be our choice.

For those who study such methods, three cheap controls did most of our work. Planted synonyms showed that a null result was not the fault of the experiment. Shuffled clusters showed
when a gain had nothing to do with meaning. And a baseline whose cost was tuned removed the gains that the shuffled clusters had shared. A method that changes the number of features should always meet the last two.

== Threats to validity

*Other data.* Our corpora differ from the JST titles in subject, size and labelling. The paper clustered on 819,158 titles, and we have {{ count(background) }}. Our positive
control improves only slowly with more text, but we cannot rule out that the paper's largest categories had enough. Its own examples of clusters are far better than ours, though they were chosen and ours were drawn.

*Our reading.* Each paper leaves choices open, and we may have made them otherwise than the authors
did. Our tagger, word2vec and SVM are also other programs than theirs. Varying those choices
lessens this doubt, but cannot remove it: the setting that they used may be one that we did not think of.

*The intervals.* Folds share training texts, and sets of categories share categories. Our intervals
allow for both only approximately. They do not cover the choice of corpus, and are not adjusted for
the number of claims. A claim that is not settled may still be true.

*Repeatability.* Every random choice is seeded, and one machine gives the same results on any number of
cores. Another processor rounds differently, and so finds other clusters. Scores should then agree
closely, but a verdict whose interval ends near its threshold can change.

= Conclusion

Word smoothing did not help on any of our four corpora, because word2vec on one category's titles finds words that occur together and not words that mean the same. Word vectors beside tf-idf, as
published, draw with tf-idf on 20 Newsgroups. Both ideas have a sound core: merging pays when labels are few and the clusters follow the categories, and added vectors pay when their scale is chosen. The JST titles, or the authors'
settings, would allow a closer test than ours, and the workflow takes any table of labelled texts as a further corpus.

{% include "ending.typ" %}
