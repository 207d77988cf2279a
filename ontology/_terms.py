"""The closed sets of words that records and answers share. Cheap to import."""

from typing import Literal, get_args

DocumentKind = Literal["brief", "living", "card", "digest", "note", "votes", "queue"]
ItemKind = Literal["paper", "system", "release", "report"]
Status = Literal["net-new", "staged", "unanchored", "anchored"]
Placement = Literal["anchored-in", "proposed-for"]
Relation = Literal["adjacent-to", "complements", "contradicts", "differs-from"]
Predicate = Literal["status", Placement, Relation]
Priority = Literal["must", "should", "optional"]

STATUSES: tuple[Status, ...] = get_args(Status)
PLACEMENTS: tuple[Placement, ...] = get_args(Placement)
RELATIONS: tuple[Relation, ...] = get_args(Relation)
