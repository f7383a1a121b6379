"""Scoring a configuration: harness, metrics, reports and benchmarks."""
