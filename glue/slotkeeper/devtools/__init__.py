"""Development tools: the demo, its mailbox and the private PostgreSQL cluster."""
