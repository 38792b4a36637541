"""Both languages: words, amounts and errors as people read and type them."""
