"""How simulated players choose their moves."""
