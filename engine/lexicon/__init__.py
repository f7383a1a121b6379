"""What is known of words: vocabulary, relations, sounds, indicators, link words and the user's own."""
