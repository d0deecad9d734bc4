// The look of the hand-outs. The fonts are those built into Typst.
#let margin = 2.2cm
#set document(date: none) // so that a sheet that has not changed gives the same file
#set page(paper: "a4", margin: margin, numbering: "1")
#set text(size: 10.5pt, lang: "en")
#set table(stroke: (x, y) => if y == 0 { (bottom: 0.5pt) }, inset: 4.5pt)
#show list: block.with(breakable: false)
#show heading: set block(above: 1.5em, below: 0.8em)
#show raw.where(block: true): it => block(
  width: 100%,
  inset: 6pt,
  breakable: it.lines.len() > 14,
  fill: if it.lang == "python" { luma(244) },
  stroke: if it.lang != "python" { (left: 1pt + luma(180)) },
  // Long lines set the whole block smaller, since wrapped code misleads. A letter is 0.602 em wide.
  layout(space => {
    let longest = calc.max(1, ..it.lines.map(line => line.text.clusters().len()))
    text(size: calc.max(6.2pt, calc.min(7.8pt, space.width / longest / 0.605)), it)
  }),
)
#let picture(body, caption) = block(breakable: false, width: 100%, {
  align(center, body)
  text(size: 9pt, caption)
})
#let lead-in(body) = block(sticky: true, breakable: false, width: 100%, body)
// Records how full the page is at this point, from 0 to 1.
#let end-mark = context [#metadata((here().position().y - margin) / (page.height - 2 * margin)) <filled>]
#let choices(body) = {
  set list(marker: none)
  body
}
#let one-page(body) = {
  set page(margin: 1.2cm, numbering: none)
  set text(size: 9pt)
  set table(stroke: (x: none, y: 0.3pt + luma(150)), inset: (x: 4pt, y: 5pt))
  show table: it => {
    show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
    it
  }
  show heading: set block(above: 1em, below: 0.6em)
  body
}
#let horizontalrule = line(length: 100%)

