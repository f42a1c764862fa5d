"""Noisy expected hypervolume improvement: what a point would add to the front, averaged over possible worlds."""

import moocore
import numpy as np
import torch
from scipy.special import ndtri
from scipy.stats import qmc
from torch import Tensor

from paretolab.pareto import Floats
from paretolab.strategies.qnehvi import fronts
from paretolab.strategies.qnehvi.frame import DEAD_ZONE, Frame, losses_of
from paretolab.strategies.qnehvi.safety import Safety
from paretolab.strategies.qnehvi.surrogate import Surrogate

WORLDS = 64
CONTENDERS = 2048
"""The most measured points that are considered for the worlds' fronts."""
DRAWN = 64
"""The most of them whose values are drawn. The rest take each world's mean."""
CERTAIN = 1e-3
"""Nor is a value drawn if its standard deviation is below this share of the outcome's."""
ELITE = 16
PENDING = 4096
"""The latest so many pending points are taken into account."""
SETTLED = 4
SCOUT_EVERY = 16
SCOUT_LUCK = 3.0
"""Past `SETTLED` times the initial results, one pick in `SCOUT_EVERY`, and at most one of a batch, is a scout.

It has this much luck and no wariness. By then an ordinary pick adds little, and a model that is too sure of itself
would never look for what it has missed.
"""
FLOOR = 1e-16
CHUNK = 1024
BASKET = 256
"""Pending points are drawn so many at a time."""


class Acquisition:
    """Scores points, and takes each pick into every world. `elite` holds the values of the best measured points."""

    def __init__(
        self,
        model: Surrogate,
        pending: Floats,
        picks: int,
        rng: np.random.Generator,
        today: Floats | None = None,
        worlds: int = WORLDS,
        dead_zone: float = DEAD_ZONE,
    ) -> None:
        """With `today`, a point of the batch, measured recipes are judged under its contexts instead of their own."""
        self.model, self.rng, self.count = model, rng, worlds
        history = model.history
        self.space, self.objectives = history.space, history.spec.objectives
        self.outcomes = sum(one.name in model.columns for one in self.objectives)

        rows = model.standing[(history.admissible & history.usable)[model.standing]][:CONTENDERS]
        contenders = history.values[rows]
        if today is not None:
            contenders = np.where([one.context for one in history.spec.parameters], today, contenders)
        mean, sd = model.posterior.moments(model.features(contenders))
        losses = losses_of(model, mean, contenders)[:, 0].T.cpu().numpy()
        chance = model.log_feasible(mean, sd).sum(dim=0)[0].cpu().numpy()
        likely = chance > np.log(0.5)
        self.safety = Safety(model, picks, mean, sd)
        self.frame = Frame(model, losses[likely] if likely.any() else losses, dead_zone * (len(self.objectives) > 1))

        rank = np.full(len(rows), np.inf)
        rank[likely] = _ranks(losses[likely])
        order = np.lexsort((-chance, rank))
        self.elite = contenders[order[: max(ELITE, int((rank <= 1).sum()))]]
        # A point can be on some world's front only if, with luck, it is feasible and the likely front does not beat it.
        lucky = torch.cat([losses_of(model, mean + shift * sd, contenders) for shift in (-2, 0, 2)], dim=1).amin(dim=1)
        beaten = (losses[rank == 0, None] < lucky.T.cpu().numpy()).all(axis=2).any(axis=0)
        order = order[(~beaten & (chance > np.log(0.01)))[order]]
        doubtful = (sd.amax(dim=0)[0] > CERTAIN).cpu().numpy()[order]
        base, count = contenders[order[np.argsort(~doubtful, kind="stable")]], min(int(doubtful.sum()), DRAWN)

        if len(cheap := history.values[history.usable & ~self.space.at_target_fidelity(history.values)]):
            self.elite = np.vstack([self.elite, self._promising(self.space.promoted(cheap[-CONTENDERS:]))])

        # A cheap run stands for its recipe at the target, or the picks beside it would all be the same recipe.
        pending = self.space.promoted(pending[-PENDING:])
        self.worlds = model.posterior.branch(worlds, count + len(pending) + picks)
        drawn = self.worlds.draw(model.features(base[:count]), rng)
        rest, _ = self.worlds.moments(model.features(base[count:]))
        measured = self._counted(torch.cat([drawn, rest], dim=2), base)
        parts = torch.split(model.features(pending), BASKET)
        running = self._counted(torch.cat([self.worlds.draw(part, rng) for part in parts], dim=2), pending)
        self._running = fronts.empty(len(self.objectives), worlds, self.frame.nadir, rng).plus(running)
        self.fronts = self._running.plus(measured)
        draws = qmc.Sobol(max(self.outcomes, 1), rng=rng).random(worlds)[:, : self.outcomes]
        self._normals = ndtri((draws.argsort(axis=0).argsort(axis=0) + 0.5) / worlds)
        settled = len(history) >= SETTLED * history.spec.initial_count
        self._shuffle(scout=settled and (len(history) + len(pending)) % SCOUT_EVERY < picks)

    def _promising(self, values: Floats) -> Floats:
        """Those of the points that the model expects most of."""
        mean, _ = self.model.posterior.moments(self.model.features(values))
        return values[_ranks(losses_of(self.model, mean, values)[:, 0].T.cpu().numpy()).argsort(kind="stable")[:ELITE]]

    def _counted(self, modelled: Tensor, values: Floats) -> Tensor:
        """Merits, which are 0 in the worlds where a point breaks a limit."""
        limited = modelled[self.model.limited]
        within: Tensor = (self.model.low <= limited) & (limited <= self.model.high)
        return self.frame.merits(modelled, values) * within.all(dim=0)

    def prospects(self, values: Floats) -> tuple[Tensor, Tensor, Tensor]:
        """The points' merits, the log of their chance of being feasible in each world, and how little is known.

        All are as at the target fidelity.
        """
        values = self.space.promoted(values)
        mean, sd = self.worlds.moments(self.model.features(values))
        merits = self.frame.merits(torch.addcmul(mean[: self.outcomes], sd[: self.outcomes], self._luck), values)
        return merits, self.safety.log_chance(mean, sd, wary=not self._scouting), sd.mean(dim=0)

    def score(self, values: Floats) -> Floats:
        """The log of each point's expected gain: with a fidelity, for each unit of its cost.

        Among points that gain nothing, the least known comes first.
        """
        scores = [np.empty(0)]
        for start in range(0, len(values), CHUNK):
            merits, log_feasible, doubt = self.prospects(values[start : start + CHUNK])
            gain = self.fronts.gain(merits).add_(FLOOR * doubt)
            score = gain.log_().add_(log_feasible).logsumexp(dim=0) if self.model.limited else gain.sum(dim=0).log()
            scores.append(score.cpu().numpy() - np.log(self.count))
        gains: Floats = np.concatenate(scores)
        if self.space.fidelity is not None:
            gains -= np.log(self.model.history.prices(values).clip(min=1e-300))
        return gains

    def worth(self, point: Floats, cheap: Floats) -> Floats:
        """The expected gain of a run at the target fidelity, then that of each of its `cheap` versions.

        A cheap run adds nothing to the front. It is worth what is gained by knowing its reading before deciding
        whether to run the recipe at the target: the gain under the doubt that it removes, less that under none.
        """
        values = self.space.promoted(point[None])
        mean, sd = (one[: self.outcomes] for one in self.worlds.moments(self.model.features(values)))
        shares = self.worlds.revealed(self.model.features(np.vstack([values, cheap])))[: self.outcomes]
        shares = torch.cat([torch.zeros_like(sd), torch.ones_like(sd), shares], dim=2)
        values = values.repeat(shares.shape[2], axis=0)
        drawn = (mean + shares * sd * luck for luck in (self._luck, -self._luck))
        both = [self.fronts.gain(self.frame.merits(one, values)) for one in drawn]
        gains: Floats = torch.cat(both).mean(dim=0).cpu().numpy()
        return np.append(gains[1], gains[2:] - gains[0])

    def batch_gain(self, values: Floats, picks: int) -> float:
        """The log of about what the best few of these points would gain together."""
        merits, log_feasible, doubt = self.prospects(values)
        grown, scores = self.fronts, []
        for _ in range(picks):
            score, best = (grown.gain(merits).add_(FLOOR * doubt).log_() + log_feasible).logsumexp(dim=0).max(dim=0)
            grown = grown.plus(merits[:, :, best, None])
            scores.append(score)
        return float(torch.stack(scores).logsumexp(dim=0))

    def lower_the_bar(self, point: Floats) -> bool:
        """If even this point gains nothing, leave only the pending points on the fronts. For before any pick.

        A request may be confined to where the measured front is out of reach. It still wants the best that it can get.
        """
        if self.fronts.gain(self.prospects(point[None])[0]).any():
            return False
        self.fronts = self._running
        return True

    def take(self, values: Floats) -> None:
        """Let each world run these experiments."""
        values = self.space.promoted(values)
        self.safety.take(values)
        self.fronts = self.fronts.plus(self._counted(self.worlds.draw(self.model.features(values), self.rng), values))
        self._shuffle()

    def _shuffle(self, *, scout: bool = False) -> None:
        """Give the points that are scored next luck of their own: the same for all, so that scores compare well."""
        self._luck = self.model.tensor(self.rng.permutation(self._normals).T * (SCOUT_LUCK if scout else 1))[..., None]
        self._scouting = scout


def _ranks(losses: Floats) -> Floats:
    """Pareto ranks from 0."""
    if losses.shape[1] == 1 or not len(losses):
        return np.asarray(losses[:, 0].argsort().argsort(), dtype=float)
    return np.asarray(moocore.pareto_rank(losses), dtype=float)
