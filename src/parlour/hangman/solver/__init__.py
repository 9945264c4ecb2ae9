"""The computer that guesses words. `Solver` is public; the modules within are not."""

from parlour.hangman.solver.guesser import Solver

__all__ = ["Solver"]
