"""Which reading of a clue is the true one: what bloggers say, and the choice that is learned from them."""
