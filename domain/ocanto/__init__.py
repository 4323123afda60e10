"""Il Gioco dell'OCAnto: a race to square 63, won by stories."""
