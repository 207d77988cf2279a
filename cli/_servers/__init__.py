"""The HTTP and MCP servers."""
