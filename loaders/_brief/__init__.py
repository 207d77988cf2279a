"""The reader of briefs.

Lines become blocks, blocks become tokens and clauses, and small rules turn each cue into claims.
"""

from briefgraph.loaders._brief.blocks import Block
from briefgraph.loaders._brief.declare import declarations
from briefgraph.loaders._brief.layout import lay_out
from briefgraph.loaders._brief.lines import read_blocks
from briefgraph.loaders._brief.passages import read_passages
from briefgraph.loaders._brief.read import reading
from briefgraph.loaders._brief.tokenizer import Tokenizer
from briefgraph.loaders._gazetteer import Gazetteer
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.ontology._records import Declaration, Header, Reading

__all__ = ["declare_brief", "read_brief"]


def declare_brief(text: str, header: Header, lexicon: Lexicon) -> tuple[Declaration, ...]:
    return tuple(declarations(_blocks(text, lexicon), header, lexicon, _living_file(header), text))


def read_brief(text: str, header: Header, gazetteer: Gazetteer, lexicon: Lexicon) -> Reading:
    tokenizer = Tokenizer(lexicon, gazetteer, _living_file(header), text)
    return reading(read_passages(_blocks(text, lexicon), header, tokenizer), lexicon)


def _blocks(text: str, lexicon: Lexicon) -> list[Block]:
    blocks = read_blocks(text, lexicon)
    lay_out(blocks, lexicon)
    return blocks


def _living_file(header: Header) -> str:
    path = header.baseline.path if header.baseline else None
    return (path or f"{header.topic}.md").rpartition("/")[2].lower()
