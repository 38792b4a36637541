"""What the rules say, in English and Spanish. Each message names the clause that decides it."""
