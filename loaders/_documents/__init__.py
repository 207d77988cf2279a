"""Every kind of document but the body of a brief, and the parts that they share."""
