"""How bots play the maniac."""
