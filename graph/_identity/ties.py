"""Which namings can affect one another, so that a change settles only its own neighbourhood.

A word ties all the namings that hold it, once one of them seeks it. `resolve` gives the same items
for a group that has no tie to the rest as it gives for all. A rule that compares namings in a new
way must list its words here.
"""

from typing import NamedTuple

from briefgraph.graph._identity.forms import offered_words, sought_words
from briefgraph.graph._identity.naming import Naming
from briefgraph.ontology._keys import name_key, release_base


class Ties(NamedTuple):
    sought: set[str]  # every key that the naming can give its item is among these
    offered: set[str]  # its initials, for one: they tie it only to a naming that is spelled so


def ties_of(naming: Naming) -> Ties:
    bases = map(release_base, naming.spellings)
    texts = filter(None, (*naming.spellings, *bases, naming.doi, naming.url))
    sought = {*map(name_key, texts), *filter(None, [naming.arxiv])}
    sought.update(*map(sought_words, naming.names))
    return Ties(sought, set[str]().union(*map(offered_words, naming.names)) - sought)
