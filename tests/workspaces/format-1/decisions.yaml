# Written by `briefgraph decide`, oldest first. Edits count; comments are not kept.

- id: 1
  action: assert
  date: 2026-03-05
  subject: GammaDB
  predicate: contradicts
  object: BetaDB
  document: inbox/draft.md
  quote: Those two cannot both be right
  reason: It means these.

- id: 2
  action: merge
  date: 2026-03-05
  item: FoxDB (arXiv:2603.55972)
  other: FoxtrotDB (arXiv:2603.79396)
  reason: Renamed in its second version.

- id: 3
  action: split
  date: 2026-03-05
  item: HotelDB
  other: '2603.75080'
  reason: That ID is another paper's.

- id: 4
  action: dismiss
  date: 2026-03-05
  item: DeltaDB
  topic: db
  reason: 离题

- id: 5
  action: resolve
  date: 2026-03-05
  contradiction: cazxh5asd
  topic: db
  quote: BetaDB claims a 9× gain on one benchmark.
  reason: We reran it.

- id: 6
  action: dismiss-finding
  date: 2026-03-05
  finding: f-0123abcd
  reason: In a draft.
