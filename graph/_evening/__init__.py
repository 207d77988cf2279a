"""The evening's work: plan, changes, suggestions and the next brief."""
