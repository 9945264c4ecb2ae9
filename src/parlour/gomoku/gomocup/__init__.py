"""Both ends of the Gomocup protocol: our brain, and a client for any other."""
