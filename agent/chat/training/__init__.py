"""Trains the tagger that reads messages."""
