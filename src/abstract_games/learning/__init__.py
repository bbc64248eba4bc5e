"""Learning an evaluation by self-play, and playing with a network of your own."""
