// The look of the hand-outs. The fonts are those built into Typst.
#set page(paper: "a4", margin: (x: 2.2cm, y: 2.2cm), numbering: "1")
#set text(size: 10.5pt, lang: "en")
#set par(justify: true)
#set image(width: 100%)
#set table(stroke: (x, y) => if y == 0 { (bottom: 0.5pt) }, inset: 4.5pt)
#show table: set par(justify: false)
#show heading: set block(above: 1.5em, below: 0.8em)
#show raw.where(block: true): it => block(
  width: 100%,
  inset: 6pt,
  breakable: it.lines.len() > 14,
  fill: if it.lang == "python" { luma(244) },
  stroke: if it.lang != "python" { (left: 1pt + luma(180)) },
  text(size: 7.8pt, it),
)
#let horizontalrule = line(length: 100%)
