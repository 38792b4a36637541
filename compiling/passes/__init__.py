"""Changes to mypyc's work that keep its meaning and save time. Each leaves alone what it does not recognise."""
