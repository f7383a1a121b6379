"""From a list of clues to its grid."""
