"""Every number that tunes the engine. Guards against rounding, and sizes of arrays, stay where they are used."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Prior:
    """A normal prior and a range, for the logarithm of a hyperparameter."""

    centre: float
    width: float
    low: float
    high: float


class Normal(NamedTuple):
    mean: float
    sd: float


@dataclass(frozen=True, kw_only=True)
class EngineSettings:
    """One set of defaults serves all campaigns. "Off" is the value that switches a departure from plain qNEHVI off."""

    # What the model is given
    training_rows: int = 512  # The most readings of one outcome that the model is conditioned on.
    overhang: float = 4.0  # Rows further outside the bounds than this many ranges are treated as that far.
    works_sd: float = 0.5  # Noise on the label "works". It keeps a sharp edge from shortening every length scale.
    fails_sd: float = 0.3  # Less on "fails", or the many successes inside an edge would outvote the few failures.
    asinh_widths: tuple[float, ...] = (1.0, 0.3, 0.1, 0.03, 0.01)  # Outcome transforms to try, in sd. Off: ().
    asinh_evidence: float = 8.0  # The log likelihood that one must gain over no transform.
    asinh_levels: int = 8  # With fewer different readings none is tried.

    earlier_rows: int = 256  # The most recipes of all earlier campaigns that one outcome learns from.

    # Which model is used
    few_results: int = 128  # With more different recipes than this, hyperparameters are fitted, not averaged.
    results_per_input: int = 2  # They may be fitted sooner, from so many recipes for each input, plus one,
    smooth_evidence: float = 1.0  # if the fit then beats pure noise by so much log likelihood for each reading.
    promising_evidence: float = 0.6  # No such fit is tried while the averaged model beats noise by less.
    fitted_features: int = 512  # With more columns than this, they are never fitted.

    # The averaged model's priors: of the logit of a share, and otherwise of a logarithm. Outcomes have variance 1.
    signal: Normal = Normal(1.0, 0.7)  # The variance of the true values.
    noise: Normal = Normal(-3.5, 1.5)  # That of a reading about them.
    replicate_trust: float = 1.5  # That is divided by the number of replicates, plus one, to this power.
    pessimism: float = 0.5  # An objective's prior mean is so many sd worse than the readings', which lean to the good.
    level_variance: float = 0.05  # The variance of that mean.
    campaign_variance: float = 0.5  # With earlier campaigns, that of each one's own offset.
    category_share: Normal = Normal(0.0, 1.5)  # The share of the correlation that a change of category takes away.
    product_length: Normal = Normal(-1.4, 0.65)  # A length scale, over the root of the number of parameters.
    common_length: Normal = Normal(0.0, 0.45)  # A factor on all the length scales.
    works_length: Normal = Normal(1.5, 1.0)  # The same for "works". Shorter, and picks huddle around those that did.
    product_warp: Normal = Normal(0.0, 2.0)  # The rate of an input's exponential warp, itself and not its logarithm.
    fidelity_warp: Normal = Normal(0.0, 4.0)  # The same for a fidelity, which is steep at its cheap end.
    trust: Normal = Normal(0.0, 2.0)  # The share of a category's effect that its descriptors or structure explain.
    view_rate: Normal = Normal(0.0, 0.9)  # How fast correlation falls with distance, in all their views together.
    common_share: Normal = Normal(1.0, 1.5)  # The share of an earlier campaign's pattern that is common to them all.
    likeness: Normal = Normal(1.0, 0.85)  # Its tanh, or 0 if negative: this one's correlation with a blend of them.
    campaign_weight: Normal = Normal(0.0, 1.5)  # The weight of each in that blend.
    scatter: Normal = Normal(-2.0, 2.5)  # The share of an earlier campaign's variance that has no pattern at all.
    kinship: float = 0.6  # The correlation of those two shares between earlier campaigns.
    campaign_scale: Normal = Normal(0.0, 0.25)  # The size of this campaign's pattern, against theirs.
    borrowed_spread: float = 3.0  # Earlier readings set this campaign's spread, within this factor above its own.

    # Sampling it
    chains: int = 8  # It must divide `samples`.
    chain_steps: int = 24  # For each batch, from where the last one ended.
    cold_chain_steps: int = 128  # The same, where the rows have grown since by more than
    warm_growth: float = 1.5  # this factor,
    warm_rows: int = 8  # and so many more.
    sampled_rows: int = 128  # The most rows that hyperparameters are sampled on.
    moved_hyperparameters: float = 12.0  # A proposal moves about so many, and fewer where there are few,
    chain_strides: tuple[float, float] = (0.1, 0.9)  # by between these many prior sd.
    lost_chain: float = 8.0  # A chain whose log likelihood is so far below the median starts again from the best.

    # The fitted model's priors
    length_prior: Prior = Prior(-0.6, 0.8, -4.0, 6.0)  # Of a length scale, over the root of the dimension.
    warp_prior: Prior = Prior(0.0, 0.32, -2.0, 2.0)  # Of the exponents of an input's Kumaraswamy warp.
    fidelity_warp_prior: Prior = Prior(0.0, 1.3, -3.0, 3.0)  # Wider: a learning curve is steep at its cheap end.
    smooth_prior: Prior = Prior(-0.5, 2.0, -14.0, 9.0)  # Of the squared exponential's variance.
    rough_prior: Prior = Prior(-1.2, 2.0, -20.0, 7.0)  # Of the Matérn's variance.
    fineness_prior: Prior = Prior(0.0, 1.0, -4.0, 4.0)  # Of how much shorter all the Matérn's length scales are.
    detail_prior: Prior = Prior(0.0, 0.8, -6.0, 6.0)  # The same, for one input on top of that.
    effect_prior: Prior = Prior(0.0, 0.7, -12.0, 12.0)  # Of one input's weight in the polynomial main effects.
    degree_prior: Prior = Prior(-1.5, 3.0, -25.0, 3.0)  # Of the linear effects' variance, in all.
    degree_decay: float = 2.5  # How much lower that centre is for each further degree.
    noise_prior: Prior = Prior(-3.0, 3.0, -22.0, 1.0)  # Of the noise variance.

    # Fitting it
    fit_rows: int = 256  # The most readings that hyperparameters are fitted on.
    warm_steps: int = 6  # Newton steps from the last batch's hyperparameters.
    cold_steps: int = 20  # Newton steps from the prior.
    cold_growth: float = 1.4  # A cold start competes with the warm one whenever the data have grown by this factor.
    cold_shortening: float = 0.7  # Its log lengths start this far down: from long ones, detail passes for noise.
    newton_stride: float = 2.0  # About the furthest that the logarithm of a hyperparameter moves in one step.
    newton_retreat: float = 0.3  # A step that made things worse shrinks by this factor.
    newton_tolerance: float = 0.15  # A fit ends once a step promises less log likelihood.
    ripple_noise: float = 1e-3  # With more variance left as noise, residuals are searched for a ripple. Off: inf.
    ripple_runs: float = 1.5  # One is suspected if neighbours' signs agree beyond chance by so many standard errors.
    ripple_length: float = 0.04  # The length scale that it is first given, as a share of the input's range.
    forecast_widening: float = 6.0  # Fitted hyperparameters flatter, so a forecast's variance grows by this over n.

    # The hypervolume gain
    samples: int = 64  # Posterior samples.
    rays: int = 64  # Directions along which each sample's front is measured, unless there are two objectives.
    outer_rays: float = 0.25  # The largest share of an axis's rays spent between the reference point and the front.
    baseline_points: int = 2048  # The most measured points that are considered for the samples' fronts.
    baseline_sds: float = 2.0  # One is left out if the front beats it even when it is better by so many sd,
    baseline_chance: float = 0.01  # or if its chance of being feasible is below this.
    sampled_points: int = 64  # The most of them whose values are sampled. The rest take each sample's mean.
    certain_sd: float = 1e-3  # Nor is a value sampled if its sd is below this share of the outcome's.
    pending_points: int = 4096  # The latest so many pending points are taken into account.
    unmeasured_reference: float = 6.0  # Where an objective has no data, its reference is this many prior sd off.
    furthest_reference: float = 100.0  # In ranges of the data. Further off, it would drown the gains in rounding.
    ease_thresholds: bool = True  # While nothing reaches the thresholds, move them to take in the nearest result.
    forget_unbeatable_front: bool = True  # If a request allows no gain at all, seek the best that it does allow.
    dead_zone: float = 0.01  # A sample must beat an end of the front by this many sd to count in full. Off: 0.
    dead_zone_crowd: int = 4  # An end gets its dead zone once so many experiments lie there.
    dead_zone_rate: float = 1e-3  # The rate at which a gain within the zone counts.
    dead_zone_overshoot: float = 0.03  # The posterior mean, less this share of the zone, counts in full.
    repeat_radius: float = 0.25  # Times the noise sd: the share of a range within which a recipe is a repeat. Off: 0.
    widest_repeat: float = 0.05  # The most that this share can be.
    explore_every: int = 16  # One pick in so many, and at most one of a batch, is made to explore. Off: 0.
    explore_after: int = 4  # That begins at so many times the initial results.
    explore_widening: float = 3.0  # Its posterior sd is taken to be so many times larger.

    # Outcome constraints and failed recipes
    recent_results: int = 24  # Caution follows from the last so many results.
    constraint_caution: float = 32.0  # A power on the chance of meeting limits, times the squared share broken. Off: 0.
    failure_caution: float = 7.0  # The power on the chance that a recipe works, again for each recent failure. Off: 0.
    hopeless_margin: float = 0.5  # Below so many sd of margin it grows no further, so a risky batch still spreads.
    safe_share: float = 0.8  # A pick that is less sure to work than this share of the working recipes is risky.
    picks_per_risk: int = 12  # A batch may hold one risky pick, and one more for each so many.
    risk_penalty: float = 200.0  # What each sd of risk takes off the log score of any further one. Off: 0.
    constraint_blurs: tuple[float, ...] = (0.1, 0.03, 0.01)  # Extra sd on limits in a search's first passes. Off: ().

    # The search
    random_candidates: int = 128  # Drawn at the start.
    first_children: int = 384  # Bred from the best measured points at the start.
    elite: int = 16  # The fewest of those points.
    parents: int = 32  # The best so many candidates breed.
    children: int = 48  # In each generation. A third come from the elite, and keep the whole front in view.
    first_passes: int = 2  # Before the first pick. A pass is two generations and a Newton step.
    passes: int = 5  # The most for one pick.
    thorough_picks: int = 16  # Later picks get one pass each: by then the candidates are well evolved.
    stall: float = 0.02  # A pick needs no further pass once one raised the best log score by less.
    rescored: int = 64  # After a pick, candidates are scored again so many at a time, best first.
    kept_candidates: int = 2048  # From pick to pick.
    whole_pool: int = 4096  # A pool of up to so many candidates is scored in full.
    mates: int = 6  # A mate is the nearest of so many: the way between neighbours on a front stays near it.
    blend_share: float = 0.3  # Of the children, those that move along the line to their mate;
    move_share: float = 0.5  # with those that move by the difference of two others;
    uncrossed_share: float = 0.85  # with those that only mutate. The rest also take values from another candidate.
    redrawn_share: float = 0.12  # The children whose mutations land anywhere in the range, often on its ends.
    largest_mutation: float = 0.7  # As a share of the range.
    mutation_decades: float = 2.5  # Mutations of a continuous value span so many decades below that.
    climbed_axes: int = 32  # The most parameters that one Newton step moves.
    first_difference: float = 0.03  # The finite difference that it starts with, as a share of the range,
    largest_difference: float = 0.2  # and the largest.
    longest_climb: float = 4.0  # In finite differences.
    climb_strides: tuple[float, ...] = (0.1, 0.25, 0.5, 0.75, 1.0, 1.5, 2.5)  # Multiples of the step that are tried.

    # Parameters with one value for each batch
    first_levels: int = 3  # So many different values are tried before the model chooses.
    level_distance: float = 0.2  # Values count as different when this share of the range apart.
    trial_batches: int = 8  # The model compares so many values, by a trial batch at each:
    trial_picks: int = 16  # of at most so many picks,
    trial_candidates: int = 192  # from so many candidates.

    # Fidelity. A height is 1 at the target, and 0 at the far end of the range.
    cheap_heights: tuple[float, ...] = (0.0, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7)  # Those compared with the target.
    target_share: float = 0.25  # The least share of experiments at the target, since only those join the front,
    target_window: int = 12  # counted over the batch and so many before it.
    follow_ups: int = 4  # A cheap run is of use only while the budgets leave room for so many at the target.
    start_target_share: float = 1 / 8  # Of the start, this share is run at the target,
    start_heights: tuple[float, float] = (0.05, 0.3)  # and the rest between these heights.

    def __post_init__(self) -> None:
        if not 1 <= self.chains <= self.samples or self.samples % self.chains:
            raise ValueError(f"`samples` must be a multiple of `chains`, which is {self.chains}")


DEFAULTS = EngineSettings()
