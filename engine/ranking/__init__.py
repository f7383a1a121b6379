"""From finalists to probabilities."""
