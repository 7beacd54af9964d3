// Draws the blocks of blocks.py. Everything it shows arrives as strings in `sys.inputs`.

#let data = json(bytes(sys.inputs.document))
#let ink = rgb("17140f")
#let accent = rgb("7a4f12")
#let muted = rgb("5f5645")
#let tint = rgb("f7f1e2")
#let faint = rgb("d9d2c2")
#let hairline = 0.4pt + rgb("b3a78d")
#let pencil-line = 6.4mm

#set document(title: data.title)
#set text(font: "Libertinus Serif", size: 10.5pt, fill: ink, lang: sys.inputs.language)
#set par(leading: 0.5em, spacing: 0.7em)
#set block(spacing: 1em)
#show heading: set text(size: 11.5pt, fill: accent, hyphenate: false)
#show heading: set block(above: 1.15em, below: 0.5em)
#show heading: smallcaps

// Typst lets a word that is wider than its place run on, so a long one may break anywhere.
#let breakable(words, longest: 24) = words.replace(" %", "\u{a0}%").replace(
  regex("\S{" + str(longest) + ",}"),
  found => found.text.clusters().join("\u{200b}"),
)
#let shown(value, longest: 24) = if type(value) == dictionary {
  text(fill: accent, weight: "bold", breakable(value.text, longest: longest) + "\u{a0}*")
} else if value != none { breakable(value, longest: longest) }
#let small(body) = text(size: 0.82em, fill: muted, body)
#let length(value) = if value == none { 0 } else { value.clusters().len() }
#let shortened(words) = words.replace(regex("\s+"), " ").replace(
  regex("^(.{40}).+"),
  found => found.captures.first() + "…",
)
#let strut = box(height: pencil-line - 2.4mm)
#let widths(columns) = columns.map(((_, width)) => {
  (wide: 4fr, text: 2.6fr, name: 1.1fr, narrow: 1.25fr, snug: auto).at(width)
})
#let alignment(width) = if width in ("narrow", "snug") { center } else { left }

#let Fields(it) = grid(
  columns: (1fr,) * it.values.len(),
  column-gutter: 4mm,
  ..it.values.map(each => grid.cell(
    align: bottom,
    stroke: (bottom: hairline),
    inset: (bottom: 1.2mm),
    strut + shown(each.value, longest: 16),
  )),
  ..it.values.map(each => pad(top: 1mm, small(each.label))),
)

#let Tiles(it) = block(breakable: false, grid(
  columns: (1fr,) * it.values.len(),
  column-gutter: 2mm,
  stroke: 0.7pt + accent,
  inset: (x: 1mm, y: 1.8mm),
  align: center,
  ..it.values.map(each => stack(
    text(size: 0.88em, weight: "bold", fill: accent, each.label),
    block(height: 9.5mm, align(horizon, text(
      size: if length(each.value) > 5 { 11pt } else { 20pt },
      shown(each.value, longest: 12),
    ))),
    block(inset: (top: 0.5mm), small(box(height: 0.65em) + shown(each.note, longest: 16))),
  )),
))

#let Track(it) = {
  let per-row = 30
  let total = if it.total == none { per-row } else { it.total }
  let square(n) = box(
    width: 5mm,
    height: 5mm,
    stroke: if n < total { 0.6pt + ink } else { 0.4pt + faint },
    {
      if n < it.crossed {
        place(line(start: (0%, 0%), end: (100%, 100%), stroke: 0.7pt))
        place(line(start: (0%, 100%), end: (100%, 0%), stroke: 0.7pt))
      } else if calc.rem(n + 1, 5) == 0 {
        place(center + horizon, text(size: 6.5pt, fill: muted.lighten(35%), str(n + 1)))
      }
    },
  )
  heading(it.title)
  grid(
    columns: (auto,) * 6,
    column-gutter: 1fr,
    row-gutter: 1.2mm,
    ..range(calc.ceil(total / per-row) * per-row)
      .chunks(5)
      .map(five => stack(dir: ltr, spacing: 0.7mm, ..five.map(square))),
  )
}

#let ruled = table.with(stroke: (_, _) => (bottom: hairline), inset: (x: 1mm, y: 1.2mm))

#let WriteInTable(it) = {
  let spare = calc.max(1, it.room - it.rows.len())
  let rows = it.rows + ((none,) * it.columns.len(),) * spare
  let (title, ..labels) = it.columns.map(column => column.first())
  ruled(
    columns: widths(it.columns),
    align: (x, _) => horizon + alignment(it.columns.at(x).last()),
    table.header(heading(title), ..labels.map(label => table.cell(align: auto, small(label)))),
    ..rows
      .map(row => row.zip(it.columns).map(((cell, (_, width))) => table.cell(
        breakable: length(cell) > 200,
        if cell == none { strut } else {
          block(inset: (y: 0.8mm), shown(cell, longest: if width == "narrow" { 9 } else { 20 }))
        },
      )))
      .flatten(),
  )
}

#let Inventory(it) = {
  let lines = calc.max(it.room, calc.ceil(it.entries.len() / 3) + 1)
  heading(it.title)
  block(above: 0pt, ruled(
    columns: (1fr,) * 3,
    column-gutter: 4mm,
    align: horizon,
    ..range(3 * lines).map(n => table.cell(
      breakable: length(it.entries.at(n, default: none)) > 200,
      if n < it.entries.len() { block(inset: (y: 0.8mm), shown(it.entries.at(n))) } else { strut },
    )),
  ))
}

// Lines for the pencil stay together on a page. A written story may run over.
#let Story(it) = block(breakable: it.values.any(each => each.value != none), {
  heading(it.title)
  grid(
    columns: (auto, 1fr),
    column-gutter: 3mm,
    ..it.values
      .map(each => (
        block(inset: (top: 2.6mm), small(each.label)),
        if each.value == none {
          block(width: 100%, height: pencil-line, stroke: (bottom: hairline))
        } else {
          block(inset: (top: 2.2mm, bottom: 1.2mm), text(hyphenate: true, shown(each.value)))
        },
      ))
      .flatten(),
  )
})

#let Notes(it) = block(height: 1fr, width: 100%, layout(room => {
  let lines = calc.floor((room.height - 4mm) / pencil-line)
  if lines > 0 {
    heading(it.title)
    block(above: 0pt, ruled(columns: 1fr, rows: (pencil-line,) * lines))
  }
}))

#let Heading(it) = heading(it.text)

#let ChapterTitle(it) = block(sticky: true, above: 2em, below: 0.6em, text(
  size: 16pt,
  weight: "bold",
  shown(it.text),
))

// Draws a `Markup` of i18n/markdown.py. A word breaks anywhere once it has `longest` letters.
#let markup(it, longest: 40) = if type(it) == str { breakable(it, longest: longest) } else if it.tag == "table" {
  let rows = it.children.map(group => group.children).flatten().map(row => row.children)
  let count = rows.first().len()
  if count > 10 {
    for row in rows { par(row.map(markup).join(" · ")) }
  } else {
    let cells = rows.map(row => row.map(markup.with(longest: calc.quo(70, count))))
    ruled(columns: count, inset: (x: 1.6mm, y: 1.3mm), ..cells.flatten())
  }
} else if it.tag == "li" {
  let (bullet, body) = it.children.map(markup)
  block(spacing: 0.55em, grid(columns: (auto, 1fr), column-gutter: 0.5em, bullet, body))
} else {
  let body = for child in it.children { markup(child, longest: longest) }
  let styles = (
    p: par,
    ul: block.with(spacing: 0.7em),
    ol: block.with(spacing: 0.7em),
    h4: body => block(sticky: true, below: 0.6em, text(size: 1.05em, strong(body))),
    h5: body => block(sticky: true, below: 0.6em, strong(emph(body))),
    strong: strong,
    th: strong,
    em: emph,
    s: strike,
    code: text.with(font: "DejaVu Sans Mono", size: 0.8em),
    pre: body => block(text(font: "DejaVu Sans Mono", size: 0.8em, body)),
    blockquote: body => block(inset: (left: 3mm, y: 1mm), stroke: (left: hairline), emph(body)),
    hr: _ => line(length: 100%, stroke: hairline),
    ruling: body => body + text(fill: accent, super("§")),
    house: body => text(fill: accent, weight: "bold", body + "\u{a0}*"),
  )
  styles.at(it.tag, default: body => body)([#body])
}

#let Passage(it) = {
  set text(hyphenate: true)
  let label = if it.label != none { h(2mm) + small(text(weight: "regular", it.label)) }
  let body = {
    heading(shown(it.title) + label)
    markup(it.words)
    if it.note != none { par(small(shown(it.note))) }
  }
  if it.label == none { body } else {
    block(above: 1.3em, width: 100%, inset: (left: 3mm, y: 1mm), stroke: (left: 1.2pt + accent), body)
  }
}

#let Remark(it) = block(width: 100%, fill: tint, inset: 3mm, shown(it.text))

#let Steps(it) = grid(
  columns: (1fr,) * it.steps.len(),
  column-gutter: 2mm,
  fill: tint,
  stroke: (top: 1pt + accent),
  inset: 2.4mm,
  ..it.steps.enumerate(start: 1).map(((number, (name, what))) => {
    block(below: 0.6em, text(size: 0.9em, weight: "bold")[#text(fill: accent, size: 1.3em)[#number] #name])
    text(size: 0.85em, shown(what))
  }),
)

#let Terms(it) = {
  show heading: set text(size: 1.05em)
  show heading: set block(above: 1.5em, below: 0.7em)
  if it.title != none { heading(it.title) }
  for (term, rule) in it.terms {
    par(hanging-indent: 1em, text(hyphenate: true)[#strong(shown(term) + ":") #shown(rule)])
  }
}

#let Table(it) = {
  let count = it.columns.len()
  let crowded = count > 7
  let line(n, each) = {
    let cell = table.cell.with(fill: if calc.odd(n) { tint })
    each.cells.zip(it.columns).map(((value, (_, width))) => cell(
      shown(value, longest: if width == "snug" { 12 } else { 18 }),
    ))
    if each.details != () {
      let details = small(each.details.map(shown).join(" · "))
      (cell(colspan: count, align: left, inset: (top: 0pt, left: 5mm), details),)
    }
  }
  set text(size: 0.92em, hyphenate: true)
  block(above: 1.6em, breakable: json.encode(it.lines, pretty: false).len() > 1500, table(
    columns: if crowded { (42mm,) + (1fr,) * (count - 1) } else { widths(it.columns) },
    align: (x, _) => alignment(it.columns.at(x).last()),
    stroke: none,
    inset: (x: 1.6mm, y: 1.3mm),
    table.header(
      table.cell(align: left + bottom, heading(it.title)),
      ..it.columns.slice(1).map(((label, width)) => table.cell(
        align: alignment(width) + bottom,
        if crowded or width != "snug" { small(label) } else {
          context box(width: calc.min(measure(small(label)).width + 1pt, 19mm), small(label))
        },
      )),
      table.hline(stroke: 0.7pt + accent),
    ),
    ..it.lines.enumerate().map(((n, each)) => line(n, each)).flatten(),
    table.hline(stroke: hairline),
  ))
}

#let QuestionBox(it) = block(breakable: json.encode(it.house_rules).len() > 2000, below: 1.3em, grid(
  columns: (8mm, 1fr),
  text(fill: accent, weight: "bold", it.number),
  {
    set par(spacing: 0.6em)
    par(strong(it.question))
    par(it.answer)
    if it.reason != none { par(text(fill: muted, style: "italic", it.reason)) }
    for rule in it.house_rules { par(shown(rule)) }
    let tick = box(width: 3.4mm, height: 3.4mm, baseline: 0.6mm, stroke: 0.6pt + ink)
    block(above: 3.2mm, {
      it.choices.map(choice => [#tick #h(1mm) #choice]).join(h(6mm))
      h(2mm)
      box(width: 1fr, baseline: 0.6mm, line(length: 100%, stroke: hairline))
    })
  },
))

#let draw(blocks) = for it in blocks {
  if it.kind == "TwoColumns" {
    grid(columns: (1fr, 1fr), column-gutter: 6mm, draw(it.left), draw(it.right))
  } else {
    let drawers = (
      Fields: Fields, Tiles: Tiles, Track: Track, WriteInTable: WriteInTable, Inventory: Inventory,
      Story: Story, Notes: Notes, Heading: Heading, Remark: Remark, Steps: Steps, Terms: Terms,
      ChapterTitle: ChapterTitle, Passage: Passage, Table: Table, QuestionBox: QuestionBox,
    )
    drawers.at(it.kind)(it)
  }
}

#let masthead(part) = block(width: 100%, stroke: (bottom: 1.2pt + accent), inset: (bottom: 2.6mm), {
  block(below: 3mm, text(size: 9pt, fill: accent, tracking: 0.12em, upper(part.eyebrow)))
  let size = if length(part.title) > 40 { 15pt } else { 25pt }
  text(size: size, weight: "bold", box(height: 0.7em) + shown(part.title, longest: 20))
})

#for (index, part) in data.parts.enumerate() {
  let end = label("end-" + str(index))
  let footer = context small(grid(
    columns: (1fr, auto),
    column-gutter: 6mm,
    {
      if part.title != none { shortened(part.title) }
      if part.footnote != none [ · #part.footnote]
    },
    [Tischrunde · #counter(page).display() / #counter(page).at(end).first()],
  ))
  page(paper: "a4", margin: (x: 16mm, top: 14mm, bottom: 18mm), footer: footer, {
    counter(page).update(1)
    let body = masthead(part) + draw(part.blocks)
    if part.one_page {
      layout(room => {
        let sized(tenths) = text(size: tenths * 0.1pt, body)
        let fits(tenths) = measure(sized(tenths), width: room.width).height <= room.height
        sized(range(130, 48, step: -3).find(tenths => tenths == 49 or fits(tenths)))
      })
    } else { body }
    [#metadata(none)#end]
  })
}
