"""How a spelling that a user types finds its item."""

import re
import unicodedata

from briefgraph.ontology._keys import ARXIV_ID, arxiv_id, name_key

# What stands before a DOI or an address: "doi:", "https://doi.org/", "http://www."
_SCHEME = re.compile(r"(?i)^(?:doi:\s*|(?:https?://)?(?:www\.)?(?:(?:dx\.)?doi\.org/)?)")
# What follows the page of an address: "?tab=readme", "#usage"
_URL_TAIL = re.compile(r"[?#].*")


def lookup_keys(spelling: str) -> list[str]:
    """The keys under which a name, arXiv ID, DOI or URL may be known, the surest first."""
    spelling = unicodedata.normalize("NFKC", spelling).strip()
    keys = [arxiv_id(match) for match in ARXIV_ID.finditer(spelling)]
    keys.append(name_key(spelling))
    if "/" in spelling and " " not in spelling:
        address = _SCHEME.sub("", spelling)
        for bare in (address, _URL_TAIL.sub("", address)):
            schemes = ("", "https://", "http://", "https://www.", "http://www.")
            keys += (name_key(scheme + bare) for scheme in schemes)
    return list(dict.fromkeys(filter(None, keys)))
