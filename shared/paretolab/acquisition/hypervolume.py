"""Noisy expected hypervolume improvement: what a point would add to the front, averaged over posterior samples."""

import moocore
import numpy as np
import torch
from scipy.special import ndtri
from scipy.stats import qmc
from torch import Tensor

from paretolab.acquisition import fronts
from paretolab.acquisition.feasibility import Feasibility
from paretolab.acquisition.objectives import Objectives
from paretolab.acquisition.repeats import NearRepeats
from paretolab.models.base import Posterior
from paretolab.models.training import TrainingSet
from paretolab.pareto import Floats

FLOOR = 1e-16
REPEAT = 30.0
"""What a near-repeat takes off a log score: it is picked only where nothing else gains at all."""
SCORED_AT_ONCE = 1024
DRAWN_AT_ONCE = 256


class HypervolumeGain:
    """Scores points, and adds each pick to every sample's front. `elite` holds the best measured points."""

    def __init__(
        self, training: TrainingSet, posterior: Posterior, pending: Floats, picks: int, today: Floats | None = None
    ) -> None:
        """With `today`, a point of the batch, measured recipes are judged under its contexts instead of their own."""
        self.training, self.posterior, self.objectives = training, posterior, Objectives(training, posterior)
        self.space, self.rng, self.settings = training.space, training.rng, training.settings
        observations, settings = training.observations, training.settings

        rows = training.ranking[(observations.admissible & observations.usable)[training.ranking]]
        measured = observations.values[rows[: settings.baseline_points]]
        if today is not None:
            measured = np.where(self.space.context, today, measured)
        baseline, uncertain = self._baseline(measured, picks)
        if len(cheap := observations.values[observations.usable & ~self.space.at_target_fidelity(observations.values)]):
            promoted = self.space.promoted(cheap[-settings.baseline_points :])
            ranks = _ranks(self._expected_losses(posterior.moments(promoted)[0], promoted))
            self.elite: Floats = np.vstack([self.elite, promoted[ranks.argsort(kind="stable")[: settings.elite]]])

        # A cheap run stands for its recipe at the target, or the picks beside it would all be the same recipe.
        pending = self.space.promoted(pending[-settings.pending_points :])
        self.sampler = posterior.sampler(settings.samples, uncertain + len(pending) + picks)
        drawn = self.sampler.draw(baseline[:uncertain], self.rng)
        known = self._if_feasible(torch.cat([drawn, self.sampler.moments(baseline[uncertain:])[0]], dim=2), baseline)
        parts = np.split(pending, range(DRAWN_AT_ONCE, len(pending), DRAWN_AT_ONCE))
        running = self._if_feasible(torch.cat([self.sampler.draw(part, self.rng) for part in parts], dim=2), pending)
        self._pending_fronts = fronts.empty(self.objectives.nadir, settings, self.rng).plus(running)
        self.fronts = self._pending_fronts.plus(known)

        self.repeats = NearRepeats(training, posterior, pending)
        outcomes = self.objectives.measured
        draws = qmc.Sobol(max(outcomes, 1), rng=self.rng).random(settings.samples)[:, :outcomes]
        self._normals = ndtri((draws.argsort(axis=0).argsort(axis=0) + 0.5) / settings.samples)
        # Late in a campaign an ordinary pick adds little, and a model that is too sure never looks for what it missed.
        late = (
            settings.explore_every > 0 and len(observations) >= settings.explore_after * self.space.spec.initial_count
        )
        self._new_base_samples(explore=late and (len(observations) + len(pending)) % settings.explore_every < picks)

    def _expected_losses(self, mean: Tensor, values: Floats) -> Floats:
        losses: Floats = self.objectives.losses(mean, values)[:, 0].T.cpu().numpy()
        return losses

    def _baseline(self, measured: Floats, picks: int) -> tuple[Floats, int]:
        """The points that may be on some sample's front, and how many of the first are uncertain enough to sample."""
        settings, (mean, sd) = self.settings, self.posterior.moments(measured)
        self.feasibility = Feasibility(self.training, self.posterior, picks, mean, sd)
        losses = self._expected_losses(mean, measured)
        chance = self.feasibility.log_chances(mean, sd).sum(dim=0)[0].cpu().numpy()
        likely = chance > np.log(0.5)
        self.objectives.normalise_to(losses[likely] if likely.any() else losses)

        rank = np.full(len(measured), np.inf)
        rank[likely] = _ranks(losses[likely])
        order = np.lexsort((-chance, rank))
        self.elite = measured[order[: max(settings.elite, int((rank <= 1).sum()))]]
        shifts = (-settings.baseline_sds, 0, settings.baseline_sds)
        at_best = np.min([self._expected_losses(mean + shift * sd, measured) for shift in shifts], axis=0)
        beaten = (losses[rank == 0, None] < at_best).all(axis=2).any(axis=0)
        order = order[(~beaten & (chance > np.log(settings.baseline_chance)))[order]]
        uncertain = (sd.amax(dim=0)[0] > settings.certain_sd).cpu().numpy()[order]
        return measured[order[np.argsort(~uncertain, kind="stable")]], min(
            int(uncertain.sum()), settings.sampled_points
        )

    def _if_feasible(self, outcomes: Tensor, values: Floats) -> Tensor:
        """Objective values, which are 0 in the samples where a point breaks a limit."""
        return self.objectives(outcomes, values) * self.feasibility.met(outcomes)

    def _sample(self, values: Floats) -> tuple[Tensor, Tensor, Tensor]:
        """At the target fidelity: the points' objective values, the log of their weight, and how little is known."""
        values, outcomes = self.space.promoted(values), self.objectives.measured
        mean, sd = self.sampler.moments(values)
        objectives = self.objectives(torch.addcmul(mean[:outcomes], sd[:outcomes], self._base_samples), values)
        return objectives, self.feasibility.log_weight(mean, sd, cautious=not self._exploring), sd.mean(dim=0)

    def score(self, values: Floats) -> Floats:
        """The log of each point's expected gain: with a fidelity, for each unit of its cost.

        Among points that gain nothing, the least known comes first.
        """
        scores = [np.empty(0)]
        for start in range(0, len(values), SCORED_AT_ONCE):
            objectives, log_weight, sd = self._sample(values[start : start + SCORED_AT_ONCE])
            gain = self.fronts.gain(objectives).add_(FLOOR * sd)
            score = gain.log_().add_(log_weight).logsumexp(dim=0) if self.feasibility.rows else gain.sum(dim=0).log()
            scores.append(score.cpu().numpy() - np.log(self.settings.samples))
        gains: Floats = np.concatenate(scores) - REPEAT * self.repeats.among(values)
        if self.space.fidelity is not None:
            gains -= np.log(self.training.observations.prices(values).clip(min=1e-300))
        return gains

    def by_fidelity(self, point: Floats, cheap: Floats) -> Floats:
        """The expected gain of a run at the target fidelity, then that of each of its `cheap` versions.

        A cheap run adds nothing to the front. It is worth what is gained by knowing its reading before deciding
        whether to run the recipe at the target: the gain under the doubt that it removes, less that under none.
        """
        values, outcomes = self.space.promoted(point[None]), self.objectives.measured
        mean, sd = (one[:outcomes] for one in self.sampler.moments(values))
        shares = self.sampler.correlation(np.vstack([values, cheap]))[:outcomes]
        shares = torch.cat([torch.zeros_like(sd), torch.ones_like(sd), shares], dim=2)
        values = values.repeat(shares.shape[2], axis=0)
        drawn = (mean + shares * sd * normals for normals in (self._base_samples, -self._base_samples))
        gains: Floats = (
            torch.cat([self.fronts.gain(self.objectives(one, values)) for one in drawn]).mean(0).cpu().numpy()
        )
        return np.append(gains[1], gains[2:] - gains[0])

    def of_batch(self, values: Floats, picks: int) -> float:
        """The log of about what the best few of these points would gain together."""
        objectives, log_weight, sd = self._sample(values)
        grown, scores = self.fronts, []
        for _ in range(picks):
            score, best = (grown.gain(objectives).add_(FLOOR * sd).log_() + log_weight).logsumexp(dim=0).max(dim=0)
            grown = grown.plus(objectives[:, :, best, None])
            scores.append(score)
        return float(torch.stack(scores).logsumexp(dim=0))

    def forget_front_if_it_beats(self, point: Floats) -> bool:
        """If even this point gains nothing, leave only the pending points on the fronts. For before any pick.

        A request may be confined to where the measured front is out of reach. It still wants the best that it can get.
        """
        if not self.settings.forget_unbeatable_front or self.fronts.gain(self._sample(point[None])[0]).any():
            return False
        self.fronts = self._pending_fronts
        return True

    def take(self, values: Floats) -> None:
        """Let each sample run these experiments."""
        values = self.space.promoted(values)
        self.feasibility.take(values)
        self.repeats.take(values)
        self.fronts = self.fronts.plus(self._if_feasible(self.sampler.draw(values, self.rng), values))
        self._new_base_samples()

    def _new_base_samples(self, *, explore: bool = False) -> None:
        """For the points that are scored next: the same for all, so that their scores compare well."""
        widening = self.settings.explore_widening if explore else 1
        self._base_samples = self.training.tensor(self.rng.permutation(self._normals).T * widening)[..., None]
        self._exploring = explore


def _ranks(losses: Floats) -> Floats:
    """Pareto ranks from 0."""
    if losses.shape[1] == 1 or not len(losses):
        return np.asarray(losses[:, 0].argsort().argsort(), dtype=float)
    return np.asarray(moocore.pareto_rank(losses), dtype=float)
