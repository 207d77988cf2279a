"""Blocks grouped into entries: what opens one, and the lines that describe it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from briefgraph.loaders._documents.blocks import BOLD, SUMMARY, Block
from briefgraph.loaders._documents.fields import line_fields
from briefgraph.loaders._documents.lines import Line
from briefgraph.loaders._documents.links import DEFINITION, doi_in
from briefgraph.loaders._documents.passages import Passage
from briefgraph.loaders._documents.titles import is_title
from briefgraph.loaders._documents.vocabulary import label_of
from briefgraph.loaders._text import tidy
from briefgraph.ontology._keys import ARXIV_ID

_NO_FRAMES = str.maketrans("|[]", "   ")
_DETAIL_LABELS = ("arxiv", "doi", "link")
# How far below its title an entry's link may stand.
_MOST_DETAILS = 8
_MOST_PAPERS_IN_A_PARAGRAPH = 200
# "**Key points:**" is a label, and no title.
_MOST_WORDS_IN_A_LABEL = 6
_LONGEST_LABEL = 30
_LONGEST_ADDRESS = 400


@dataclass
class Entry:
    """`address` is the block that gives the link, where `opening` gives only the title."""

    block: Block
    opening: Passage
    cells: list[Passage]
    address: Passage | None = None
    details: list[Passage] = field(default_factory=list)

    @property
    def is_section(self) -> bool:
        """A heading of the document's own, and not the title of a paper."""
        if self.block.kind != "heading" or self.address:
            return False
        return self.opening.opens_with_section_sign or not _is_identified(self.opening)

    @property
    def is_table_header(self) -> bool:
        return bool(self.cells) and [tidy(cell.text) for cell in self.cells] == self.block.columns

    @property
    def is_linked(self) -> bool:
        return bool(self.address or self.opening.links)

    @property
    def is_paper(self) -> bool:
        address = self.address or self.opening
        return _is_identified(address) or any(link.is_paper for link in address.links)

    @property
    def passages(self) -> list[Passage]:
        return [self.opening, *([self.address] if self.address else []), *self.details]

    @property
    def text(self) -> str:
        return tidy(" ".join(passage.text for passage in self.passages).translate(_NO_FRAMES))

    def column(self, label: str) -> list[Passage]:
        """The cells under a heading with this label."""
        cells = zip(self.block.columns, self.cells, strict=False)
        return [cell for column, cell in cells if label_of(column) == label]

    def texts_in(self, label: str) -> list[str]:
        return [tidy(cell.text) for cell in self.column(label)]


def split_entries(
    blocks: Sequence[Block], titles: set[int], definitions: Mapping[str, str]
) -> list[Entry]:
    """Without the lines whose numbers are in `titles`. `definitions` are those of links."""
    entries = [
        Entry(block, Passage(lines, definitions), _cells(block, definitions))
        for block in blocks
        if not DEFINITION.match(block.lines[0].markup)
        for lines in _one_paper_each(block, titles)
    ]
    # An ID comes first, wherever it stands among the links to a paper's page and code.
    entries = _with_addresses(_with_addresses(entries, identified=True), identified=False)
    return _with_details(entries)


def _cells(block: Block, definitions: Mapping[str, str]) -> list[Passage]:
    empty = [block.lines[0].part(0, 0)]
    return [Passage(cell or empty, definitions) for cell in block.cells]


def _one_paper_each(block: Block, titles: set[int]) -> Iterator[Sequence[Line]]:
    """A paragraph that gives a paper on each line is a list without markers."""
    lines = [line for line in block.lines if line.number not in titles]
    start = 0
    if block.kind == "paragraph":
        ends = [place for place, line in enumerate(lines, 1) if ARXIV_ID.search(line.markup)]
        for end in ends[:-1]:
            opens_marked = lines[end].markup.lstrip().startswith(("*", "[", "<"))
            if opens_marked or end + 1 in ends[:_MOST_PAPERS_IN_A_PARAGRAPH]:
                yield lines[start:end]
                start = end
    if lines[start:]:
        yield lines[start:]


def _with_addresses(entries: list[Entry], *, identified: bool) -> list[Entry]:
    """Give each link that has no title to the title above it."""
    absorbed: set[int] = set()
    for place, entry in enumerate(entries):
        is_text = entry.block.kind in ("item", "paragraph") and not entry.address
        is_wanted = is_text and _is_identified(entry.opening) == identified
        if not (is_wanted and _is_bare_address(entry.opening)):
            continue
        owner = _owner(entries, place)
        if owner is not None and not entries[owner].address:
            entries[owner].address = entry.opening
            entries[owner].details = [each.opening for each in entries[owner + 1 : place]]
            absorbed.update(range(owner + 1, place + 1))
    return [entry for place, entry in enumerate(entries) if place not in absorbed]


def _owner(entries: list[Entry], place: int) -> int | None:
    block = entries[place].block
    for above in range(place - 1, max(place - 1 - _MOST_DETAILS, -1), -1):
        entry = entries[above]
        if _is_identified(entry.opening) or entry.address or entry.block.kind in ("row", "end"):
            return None
        if entry.block.kind == "heading":
            names_it = entry.block.depth == BOLD or _heads_one_paper(entries, place, entry)
            return above if names_it else None
        is_parent = entry.block.kind == block.kind == "item" and entry.block.depth < block.depth
        if is_parent or _opens_with_title(entry, block):
            return above
    return None


def _opens_with_title(entry: Entry, below: Block) -> bool:
    labels = [each.label for each in line_fields(entry.opening.lines[0]) if each.opens_line]
    if labels:
        return labels[0] == "title"
    markup = entry.opening.markup.lstrip()
    is_short = entry.opening.text.partition(":")[0].count(" ") < _MOST_WORDS_IN_A_LABEL
    is_label = is_short and ":**" in markup[:_LONGEST_LABEL]
    is_peer = entry.block.kind == below.kind == "item"
    return markup.startswith(("**", "<b>", "<strong>")) and not (is_label or is_peer)


def _heads_one_paper(entries: list[Entry], place: int, heading: Entry) -> bool:
    """Whether the heading can be a paper's title: no other paper stands under it."""
    if heading.opening.opens_with_section_sign or not is_title(heading.opening.text):
        return False
    own = entries[place].opening.arxiv_ids.keys()
    for entry in entries[place + 1 : place + 1 + _MOST_DETAILS]:
        if entry.block.kind == "heading":
            break
        if entry.opening.arxiv_ids.keys() - own:
            return False
    return True


def _with_details(entries: list[Entry]) -> list[Entry]:
    """Fold into a paper's entry the blocks that only describe it."""
    kept: list[Entry] = []
    for entry in entries:
        if kept and _describes(entry, kept[-1]):
            kept[-1].details.append(entry.opening)
        else:
            kept.append(entry)
    return kept


def _describes(entry: Entry, above: Entry) -> bool:
    block, owner = entry.block, above.block
    if block.kind == "row":
        return owner.kind == "row" and len(block.cells) == 1 < len(owner.cells)
    if above.is_section or not (above.address or _is_identified(above.opening)):
        return False
    known = (above.address or above.opening).arxiv_ids.keys()
    if entry.opening.arxiv_ids.keys() - known:
        return False
    if block.kind in ("item", "paragraph") and _is_bare_address(entry.opening):
        return True
    if owner.kind == "heading" and owner.depth != BOLD:
        is_abstract = block.depth == SUMMARY and not is_title(block.text)
        return block.kind != "heading" or is_abstract
    is_below = block.kind == "item" and (
        block.depth > owner.depth if owner.kind == "item" else bool(above.address)
    )
    return is_below and not any(map(entry.opening.is_titled, entry.opening.links))


def _is_identified(passage: Passage) -> bool:
    return bool(passage.arxiv_ids or doi_in(passage.markup))


def _is_bare_address(passage: Passage) -> bool:
    """`[pdf](…)` or `arXiv: 2610.00001`, with no title beside it."""
    if not (passage.links or _is_identified(passage)) or len(passage.arxiv_ids) > 1:
        return False
    labelled = [each.label for each in line_fields(passage.lines[0]) if each.opens_line]
    opening = passage.text.strip(" []()|·,")
    if labelled and labelled[0] in _DETAIL_LABELS and not opening.lower().startswith("arxiv:2"):
        return not any(map(passage.is_titled, passage.links))
    if len(passage.text) >= _LONGEST_ADDRESS:
        return False
    return not is_title(passage.text.replace(doi_in(passage.text) or "\0", ""))
