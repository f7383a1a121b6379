"""What the chat and the page work on: a clue in progress, and the user's puzzles."""
