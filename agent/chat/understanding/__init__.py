"""From a message to what it asks for, without a language model."""
