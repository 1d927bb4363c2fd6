"""The turns of a round in which nobody is hurt lead back to each other: one small matrix."""

import numpy as np

from rules_explorer.fight.rounded.arrays import TIE, Floats, Mask, Places
from rules_explorer.fight.rounded.links import Links
from rules_explorer.lazy import lazy


class RoundedCycle:
    """The links of a whole round that stay in their cell."""

    def __init__(self, links: Links) -> None:
        self._links = links
        self.stays: Mask = (links.taken == 0) & (links.dealt == 0)
        self.has_decisions = bool((self.stays & links.is_chosen).any())
        self._solved: dict[bytes, tuple[Floats, Mask]] = {}

    def settle(self, leaving: Floats, stalemate: float, guess: Places) -> tuple[Floats, Places]:
        """Each slot's value, given what each move is worth outside the cell; and a next guess."""
        if self.has_decisions:
            values, picks = self.improve(leaving, stalemate, guess)
            return values, picks[-1]
        amounts = self._links.by_slot(self._links.best(leaving))
        inverse, stuck = self._fixed
        if stuck.size:
            amounts[:, stuck] = stalemate
        return amounts @ inverse, guess

    def improve(self, leaving: Floats, stalemate: float, guess: Places) -> tuple[Floats, Places]:
        """The values and their picks. A pick changes only for a better one, so never to a wait."""
        links = self._links
        picks, cells = np.tile(guess, (len(leaving), 1)), np.arange(len(leaving))[:, np.newaxis]
        if np.isinf(leaving[cells, picks]).any():  # a play to follow bars the guess
            picks = links.simplest_best(leaving)
        while True:
            inverses, stuck = self.solved_under(picks)
            amounts = links.by_slot(leaving[cells, picks])
            values: Floats = np.einsum("cs,cst->ct", np.where(stuck, stalemate, amounts), inverses)
            worths = leaving + links.by_move(self._staying * values.take(links.targets, axis=1))
            best, now = links.best(worths), worths[cells, picks]
            improves = now < best - 2 * TIE * np.abs(best)
            if not improves.any():
                return values, picks
            picks = np.where(improves, links.simplest_best(worths), picks)

    def visits(self, arrivals: Floats, picks: Places) -> tuple[Floats, Floats]:
        """How often each slot is passed through, and how much of that ends there in a stalemate."""
        if self.has_decisions:
            inverses, stuck = self.solved_under(picks)
            visits: Floats = np.einsum("cst,ct->cs", inverses, arrivals)
            return visits, np.where(stuck, visits, 0)
        inverse, stuck_slots = self._fixed
        visits, stalemates = arrivals @ inverse.T, np.zeros_like(arrivals)
        stalemates[:, stuck_slots] = visits[:, stuck_slots]
        return visits, stalemates

    def solved_under(self, picks: Places) -> tuple[Floats, Mask]:
        """For each cell: the matrix that turns amounts into values, and the slots with no exit."""
        found = []
        for place, deciding in enumerate(picks[:, self._deciding]):
            if (key := deciding.tobytes()) not in self._solved:  # few cells differ in their picks
                inverses, stuck = self._inverted(picks[place : place + 1])
                self._solved[key] = inverses[0], stuck[0]
            found.append(self._solved[key])
        return np.array([inverse for inverse, _ in found]), np.array([stuck for _, stuck in found])

    def _inverted(self, picks: Places) -> tuple[Floats, Mask]:
        links, size = self._links, len(self._links.first_forks)
        picked = links.picked_under(picks)
        cells, staying = np.nonzero(picked & self.stays)
        chances = np.zeros((len(picks), size, size))
        places = cells, links.targets[staying], links.slot_of_link[staying]
        np.add.at(chances, places, links.chances[staying])
        free = links.any_in_slot(picked & ~self.stays)
        while not free.all():
            freed = free | (np.einsum("ct,cts->cs", free, chances) > 0)
            if (freed == free).all():
                break
            free = freed
        # Laid out with a column for each slot's chances, it needs no pivoting, so a 0 stays 0.
        matrices: Floats = np.eye(size) - np.where(free[:, np.newaxis, :], chances, 0)
        return np.linalg.inv(matrices).astype(float, copy=False), ~free

    @lazy
    def _staying(self) -> Floats:
        return np.where(self.stays, self._links.chances, 0)

    @lazy
    def _deciding(self) -> Places:
        """The forks at which some move can stay in the cell."""
        return np.unique(self._links.fork_of_move[self._links.move_of_link[self.stays]])

    @lazy
    def _fixed(self) -> tuple[Floats, Places]:
        """Where no choice stays in the cell, one matrix serves every cell."""
        inverses, stuck = self._inverted(self._links.first_moves[np.newaxis])
        return inverses[0], np.flatnonzero(stuck[0])
