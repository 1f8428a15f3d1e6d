#let accent = rgb("#a3271f")
#let pictures = sys.inputs.pictures
#set document(title: "Smoothing and weighting words with word2vec")
#set document(date: none) if pictures == ".pdf" // so that its bytes are repeatable
#set page(paper: "a4", margin: (x: 2.5cm, y: 2.3cm), numbering: "1")
#set text(font: "Libertinus Serif", size: 10.5pt, lang: "en", region: "gb")
#set par(justify: true)
#set heading(numbering: "1.1")
#show heading: set block(above: 1.4em, below: 0.8em)
#show heading.where(level: 1): set text(size: 13pt, fill: accent)
#show heading.where(level: 2): set text(size: 11pt)
#show raw: set text(size: 0.95em)
#show bibliography: set text(size: 9pt)

#set figure(placement: auto, gap: 0.8em)
#show figure.caption: it => align(left, text(size: 9pt, it))
#show figure.where(kind: table): set figure.caption(position: top)
#set table(stroke: none, inset: (x: 5pt, y: 3.2pt))
#show table: set text(size: 9pt, hyphenate: false)
#show table: set par(justify: false, leading: 0.45em)

#let detail(body) = text(size: 7.8pt, fill: luma(80), body)
#let heading-block(title, subtitle) = block(below: 1.5em)[
  #text(fill: accent, weight: "bold")[Replication / Machine learning] \
  #v(0.1em)
  #text(size: 19pt, weight: "bold", title) \
  #v(-0.3em)
  #text(size: 13pt, subtitle)
]
#let abstract(body) = block(inset: (y: 0.9em), stroke: (y: 0.5pt), text(size: 10pt)[*Abstract.* #body])
#let notice(body) = block(width: 100%, inset: 0.9em, fill: rgb("#fbf0dc"), body)
