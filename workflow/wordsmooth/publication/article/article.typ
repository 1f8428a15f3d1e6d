{% import "parts.typ" as parts %}
{% set smoothed = corpora.smoothing[0] if corpora.smoothing %}
{% set first, second = found.row("claims", number=2), found.row("claims", number=8) %}
{% set claims = found.claims() %}
{% include "style.typ" %}

#heading-block(
  [Smoothing and weighting words with word2vec],
  [A replication of two papers on text classification],
)

#abstract[
Fukumoto and Suzuki @fukumoto report that replacing similar words by one representative helps to
classify short texts. Lilleberg, Zhu and Zhang @lilleberg report that word vectors weighted by
tf-idf, set beside tf-idf itself, beat tf-idf in most cases. We rebuilt both methods from their
descriptions, and tested {{ claims|selectattr("corpus")|list|length }} of the papers' claims.
{% if first.corpus %}
On {{ parts.name(first.corpus) }}, a stand-in for the first paper's private corpus, smoothing
changes macro-F by {{ measured(first) }}, where the paper reports {{ gain(papers_gain) }}. On our
data, that claim *{{ first.finding }}*.
{% else %}
This run did not test the first paper's central claim.
{% endif %}
{% if second.corpus %}
On {{ parts.name(second.corpus) }}, the combination wins on {{ second.detail }}, and that claim
*{{ second.finding }}*.
{% else %}
This run did not test the second paper's central claim.
{% endif %}
Intervals are at 95%. One command rebuilds every number, table and figure, and this text.
]

{% if not full %}
#notice[
*This article rests on small stand-ins{{ " or on your own data" if config.corpora }}.* It comes from a
default run, with {{ counted(seeds|length, "seed") }}, which shows that the workflow works. Its verdicts can
differ from those of the project's full run, which `make full` repeats.
]
{% endif %}

= Introduction

A title or a search snippet has a handful of words, so two texts on one subject often share none.
A classifier that counts words then has little to go on. Word2vec @mikolov places words with like
contexts near each other, and the two papers use that in different ways. The first changes the
words before they are counted. The second leaves the counts alone, and adds features made of the
vectors. Both methods are simple, need no outside resource, and end in a support vector machine (SVM).

We wrote both anew, without the authors' code. The first paper's data, titles from the Japan Science
and Technology Agency (JST), is not public. So for that paper we can only ask whether its findings
carry over to other short texts. The second paper used 20 Newsgroups, which is public, but it
does not say which categories lie behind its scores. Nothing here shows that a figure in either
paper is wrong. We show only what happens on our data, under our reading of each method.

{% include "methods.typ" %}

= Results

@claims gives every verdict.
{% for finding, rows in claims|selectattr("corpus")|groupby("finding")|reverse %}
{{ "Claims" if rows|length > 1 else "Claim" }} {{ listed(rows|map(attribute="number")|sort) }}
{{ finding|replace("does ", "do ")|replace("is ", "are ")|replace("reproduces", "reproduce")|replace("carries", "carry")|replace("depends", "depend") if rows|length > 1 else finding }}.
{% endfor %}

{% call parts.table("claims", "auto, 1.5fr, 1fr, 1.45fr, 0.95fr", "right, left, left, left, left",
  ["", "Claim", "The paper", "Ours (95% interval)", "Finding"],
  "The claims, with each paper's central one in bold. Claims 1 to 5 are the first paper's.") %}
{% for c in claims %}
{% set mark = "*"|safe if c.central else ""|safe %}
[{{ c.number }}], [{{ mark }}{{ c.claim }}{{ mark }}], [{{ c.papers_figure|tidy }}],
{% if c.corpus and c.estimate == c.estimate %}
[{{ measured(c) }} \ #detail[{{ c.measure }}, on {{ parts.name(c.corpus) }}]],
[{{ mark }}{{ c.finding }}{{ mark }}{% if c|qualified %} \ #detail[{{ c|qualified }}]{% endif %}],
{% else %}
[#detail[{{ c.detail }}]], [not measured],
{% endif %}
{% endfor %}
{% endcall %}

{% if smoothed %}
{% include "smoothing.typ" %}
{% endif %}
{% if corpora.word2vec %}
{% include "word2vec.typ" %}
{% endif %}
{% if corpora.learning_curves %}
{% include "curves.typ" %}
{% endif %}

#place.flush()
= Threats to validity

*Other data.* Our corpora differ from the JST titles in subject, size and labelling. The paper had
about three quarters of a million titles a year to learn its clusters from
{%- if smoothed %}
, and we have {{ count(found.table(smoothed ~ "/smoothing/corpus").background.sum()) }} texts of
{{ parts.name(smoothed) }}
{%- endif %}
. A method can work on one corpus and fail on another, so a verdict on a stand-in is not a verdict on
the paper's own figures.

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

{% for c, paper in [(first, "first"), (second, "second")] if c.corpus %}
On {{ parts.name(c.corpus) }}, the {{ paper }} paper's central claim, that {{ c.claim[0]|lower ~ c.claim[1:] }}, {{ c.finding }}.
{% endfor %}
We find the claimed direction for {{ claims|selectattr("verdict", "eq", "holds")|list|length }} of the {{ claims|selectattr("corpus")|list|length }} claims that we tested.
 The JST titles, or the authors' settings, would allow a
closer test than ours, and the workflow takes any table of labelled texts as a further corpus.

#heading(numbering: none)[Checking this article]

In the wordsmooth repository, `{{ ("make full" if full else "make article")|safe }}` builds this article, and `make verify`
compares each result with the reference. The file `manifest.json` beside it has the settings, and the
checksum of every input and output. The sentences that state a result are filled in from the result
tables.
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
