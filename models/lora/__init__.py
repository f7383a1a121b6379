"""Trains a LoRA adapter for each role."""
