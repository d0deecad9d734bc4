// An exam's paper or its key. All texts arrive as JSON strings, so none is read as markup.
#let exam = json(bytes(sys.inputs.exam))
#let is-key = "origin" in exam
#let total = exam.problems.map(problem => problem.marks).sum()
#let marks(count) = if count == 1 [1 mark] else [#count marks]
#let paragraphs(words) = words.split("\n").map(par).join()

#set document(date: none) // so that the same seed gives the same file
#set text(size: if is-key { 10pt } else { 11pt }, lang: "en")
#set page(paper: "a4", margin: 2cm, footer: context {
  set text(size: 9pt)
  if is-key [*Key: not for students.* ]
  exam.title
  h(1fr)
  counter(page).display("1 / 1", both: true)
})

#let task(part) = grid(
  columns: (1.8em, 1fr, auto),
  column-gutter: (0pt, 1em),
  [(#part.letter)], part.task, emph(marks(part.marks)),
)

#let blank(label) = box(inset: (top: 0.7em, left: 1.2em))[
  #label: #box(width: 2.6cm, stroke: (bottom: 0.6pt))
]

// The room grows with the marks, and takes a share of what is left of the page.
#let room(part) = {
  v(calc.min(0.9cm + 0.9cm * part.marks, 5cm))
  v(part.marks * 1fr)
  align(right, part.labels.map(blank).join(" "))
}

#let worked(part) = pad(left: 1.8em, {
  let answers = part.labels.zip(part.answers).map(((label, value)) => [#label: *#value*])
  block(fill: luma(238), inset: 5pt, width: 100%, answers.join(h(1.5em)))
  part.steps.join(linebreak())
  if part.wrong.len() > 0 {
    set text(size: 8.5pt)
    table(
      columns: (auto, 9em, 1fr),
      stroke: (x: none, y: 0.3pt + luma(170)),
      inset: 3pt,
      table.header([*Wrong value*], [*Mistake*], [*What to tell the student*]),
      ..part.wrong.map(slip => (slip.values.join("; "), slip.name, slip.why)).flatten(),
    )
  }
})

#let opening(number, problem) = {
  heading(level: 2)[Problem #number #h(1fr) #text(weight: "regular", size: 10pt, {
    if is-key [#problem.kind, ]
    marks(problem.marks)
  })]
  paragraphs(problem.story)
}

#if is-key [
  = Key: Bayesian conjugate families
  #exam.title. #exam.minutes minutes, #marks(total). Topics: #exam.origin.topics.
  Seed: #raw(exam.origin.seed). The same seed and options give this paper again.

  Accept three significant digits. Where a later part follows rightly from a wrong earlier answer,
  give its marks.

  #for (index, problem) in exam.problems.enumerate() {
    for (place, part) in problem.parts.enumerate() {
      block(breakable: false, above: 1.4em, {
        if place == 0 { opening(index + 1, problem) }
        task(part)
        worked(part)
      })
    }
  }
] else {
  let front = [
    = Exam: Bayesian conjugate families
    #v(1em)
    Name: #box(width: 1fr, stroke: (bottom: 0.6pt)) #h(1em) Student number:
    #box(width: 3.5cm, stroke: (bottom: 0.6pt))

    You have *#exam.minutes minutes* for *#marks(total)*. You need a pen and a pocket calculator.
    Show your working, and give at least three significant digits. Gamma distributions are written
    with shape and rate, and normal ones with mean and standard deviation (sd).
    #line(length: 100%, stroke: 0.5pt)
  ]
  let whole(index, problem) = {
    opening(index + 1, problem)
    for part in problem.parts {
      task(part)
      room(part)
    }
  }
  // No problem is split over two pages: measure each, and turn the page before one that overflows.
  context {
    let height(body) = measure(block(width: 17cm, body)).height + 0.8cm
    let used = height(front)
    front
    for (index, problem) in exam.problems.enumerate() {
      let body = whole(index, problem)
      if used + height(body) > 25.7cm {
        pagebreak(weak: true)
        used = 0cm
      }
      used += height(body)
      body
    }
  }
}
