"""The wordplay devices: a module for each, and one table of them."""
