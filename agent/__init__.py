"""What people touch: the command line, the chat agent and the web page."""
