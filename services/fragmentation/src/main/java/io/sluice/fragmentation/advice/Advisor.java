package io.sluice.fragmentation.advice;

import static java.util.Objects.requireNonNull;

import io.sluice.fragmentation.replay.Fleet;
import io.sluice.fragmentation.replay.Outcome;
import io.sluice.fragmentation.replay.Period;
import io.sluice.fragmentation.replay.Placement;
import io.sluice.fragmentation.replay.Remedies;
import io.sluice.fragmentation.replay.Replay;
import io.sluice.fragmentation.stranding.SmallJob;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the remedies that lose the least GPU time.
 *
 * <p>On the tuning period it replays each remedy alone, and then improves the best few step by step, by one family at a
 * time. It recommends the best that wins there and also on the checking period, which has had no say in the search.
 */
public final class Advisor {
    /** How many of the best single remedies, each of another family, the search starts from. */
    private static final int STARTS = 3;

    private static final int MAX_STEPS = 3;

    /** How many combinations are checked. With more, one could pass by chance. */
    private static final int SHORT_LIST = 3;

    /** Each change must save this share of what today's settings strand, so that the simpler of two near equals is chosen. */
    private static final double PRICE_OF_A_CHANGE = 0.02;

    /** Remedies, with what came of them in each period. */
    public record Trial(
            Remedies remedies, Outcome tuning, Verdict tuningVerdict, Outcome checking, Verdict checkingVerdict) {
        public boolean wins() {
            return tuningVerdict == Verdict.WINS && checkingVerdict == Verdict.WINS;
        }
    }

    /**
     * What the advisor found.
     *
     * @param trials each remedy alone, then the best combinations
     * @param best today's settings if nothing wins
     */
    public record Advice(Trial today, List<Trial> trials, Trial best) {}

    private final Function<Remedies, Outcome> tune;
    private final Period tuning;
    private final Remedies inForce;
    private final Outcome today;
    private final Map<Remedies, Outcome> tuned = new LinkedHashMap<>();

    private Advisor(Function<Remedies, Outcome> tune, Period tuning, Remedies inForce) {
        this.inForce = inForce;
        this.tune = tune;
        this.tuning = tuning;
        this.today = tune.apply(inForce);
        tuned.put(inForce, today);
    }

    /** The remedies that are in force already are part of today's settings. */
    public static Advice advise(
            Fleet fleet, SmallJob fallback, Placement placement, Remedies inForce, Period tuning, Period checking) {
        Advisor advisor =
                new Advisor(remedies -> Replay.of(fleet, fallback, placement, remedies, tuning), tuning, inForce);
        List<Remedies> listed = advisor.search(Candidates.of(fleet, tuning.jobs()));
        List<Outcome> checked = listed.parallelStream()
                .map(remedies -> Replay.of(fleet, fallback, placement, remedies, checking))
                .toList();
        List<Trial> trials = IntStream.range(0, listed.size())
                .mapToObj(i -> new Trial(
                        listed.get(i),
                        advisor.outcome(listed.get(i)),
                        advisor.verdict(listed.get(i)),
                        checked.get(i),
                        Verdict.of(checked.get(i), checked.get(0), checking)))
                .toList();
        return new Advice(
                trials.get(0),
                trials.subList(1, trials.size()),
                trials.stream()
                        .filter(Trial::wins)
                        .min(Comparator.comparingDouble(trial -> advisor.cost(trial.remedies())))
                        .orElse(trials.get(0)));
    }

    /** Today's settings, each remedy alone, and the short list. */
    private List<Remedies> search(List<List<UnaryOperator<Remedies>>> families) {
        List<UnaryOperator<Remedies>> steps =
                families.stream().flatMap(List::stream).toList();
        replay(steps, inForce);
        List<Remedies> alone = List.copyOf(tuned.keySet());
        families.stream()
                .flatMap(family -> best(family, inForce).stream())
                .sorted(Comparator.comparingDouble(this::cost))
                .limit(STARTS)
                .toList()
                .forEach(start -> improve(start, steps));
        // A combination that comes out as a simpler one does has a part that does nothing.
        Set<Outcome> seen = alone.stream().map(this::outcome).collect(Collectors.toCollection(HashSet::new));
        Stream<Remedies> combined = tuned.keySet().stream()
                .skip(alone.size())
                .sorted(Comparator.comparing((Remedies remedies) -> verdict(remedies) != Verdict.WINS)
                        .thenComparingDouble(this::cost))
                .filter(remedies -> seen.add(outcome(remedies)))
                .limit(SHORT_LIST);
        return Stream.concat(alone.stream(), combined).toList();
    }

    private void improve(Remedies start, List<UnaryOperator<Remedies>> steps) {
        Remedies at = start;
        for (int step = 0; step < MAX_STEPS; step++) {
            replay(steps, at);
            Remedies next = best(steps, at).orElse(at);
            if (cost(next) >= cost(at)) {
                return;
            }
            at = next;
        }
    }

    private void replay(List<UnaryOperator<Remedies>> steps, Remedies from) {
        List<Remedies> untried = steps.stream()
                .map(step -> step.apply(from))
                .distinct()
                .filter(remedies -> !tuned.containsKey(remedies))
                .toList();
        List<Outcome> outcomes = untried.parallelStream().map(tune).toList();
        IntStream.range(0, untried.size()).forEach(i -> tuned.put(untried.get(i), outcomes.get(i)));
    }

    private Optional<Remedies> best(List<UnaryOperator<Remedies>> steps, Remedies from) {
        return steps.stream()
                .map(step -> step.apply(from))
                .filter(remedies -> verdict(remedies) != Verdict.LEAVES_JOBS_OUT)
                .min(Comparator.comparingDouble(this::cost));
    }

    private double cost(Remedies remedies) {
        return outcome(remedies).lostGpuSeconds()
                + PRICE_OF_A_CHANGE
                        * today.strandedGpuSeconds()
                        * remedies.changes().size();
    }

    private Verdict verdict(Remedies remedies) {
        return Verdict.of(outcome(remedies), today, tuning);
    }

    private Outcome outcome(Remedies remedies) {
        return requireNonNull(tuned.get(remedies));
    }
}
