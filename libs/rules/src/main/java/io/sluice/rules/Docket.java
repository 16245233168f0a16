package io.sluice.rules;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.formats.grammar.HostList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One judging of the present by all rules. */
public final class Docket {
    /**
     * One finding.
     *
     * @param at the second of its evidence
     * @param run null unless it is on one
     */
    public record Found(
            Spot spot,
            Entry entry,
            Subject subject,
            Finding finding,
            long at,
            @Nullable RunCase run) {}

    /** One rule's look at one thing. The place is empty for a run. */
    public record Spot(String rule, String cluster, String place, long jobId, long submit) {
        static Spot of(Entry entry, Subject subject) {
            return new Spot(entry.type.name(), subject.cluster(), subject.place(), subject.jobId(), subject.submit());
        }

        Run.Key run() {
            return new Run.Key(cluster, jobId, submit);
        }
    }

    private static final long[] NO_NODES = new long[2];

    /** Whether an entry was able to judge a spot. */
    record Judgement(Entry entry, boolean isKnown) {}

    private final Rulebook rules;
    private final Surroundings surroundings;
    private final Set<Spot> watched;
    private final Set<Long> watchedJobs;
    private final Set<Run.Key> goingOn = new HashSet<>();
    private final List<Found> found = new ArrayList<>();
    private final Map<Spot, Judgement> judgements = new HashMap<>();
    private final Set<String> fresh = new HashSet<>();
    private final Tally tally = new Tally();

    /** It keeps the verdicts on the watched spots, also where nothing is found. */
    public Docket(Rulebook rules, Surroundings surroundings, Set<Spot> watched) {
        this.rules = rules;
        this.surroundings = surroundings;
        this.watched = watched;
        this.watchedJobs = watched.stream().map(Spot::jobId).collect(Collectors.toSet());
    }

    public List<Found> found() {
        return found;
    }

    /** For a watched spot; null if the thing is gone, or the rule is no longer about it. */
    @Nullable
    Judgement judgementOn(Spot spot) {
        return judgements.get(spot);
    }

    /** For a watched spot: whether it is on a run that no longer waits or runs. */
    boolean hasEnded(Spot spot) {
        return spot.jobId() != 0 && !goingOn.contains(spot.run());
    }

    /** Whether a recent poll vouches for the cluster. */
    boolean isFresh(String cluster) {
        return fresh.contains(cluster);
    }

    public Tally tally() {
        return tally;
    }

    public void judge(ClusterCase cluster) {
        judgeRuns(cluster);
        judgeNodes(cluster);
        Subject whole = Subject.of(cluster.name(), "");
        for (Rulebook.Page page : rules.of(Rule.OfCluster.class)) {
            for (Entry entry : page.entries()) {
                if (entry.enabled && entry.coversCluster(cluster.name())) {
                    List<Run> its = cluster.runs().stream()
                            .filter(run -> entry.equals(page.first(one -> one.covers(run, surroundings))))
                            .toList();
                    ((Rule.OfCluster) entry.rule)
                            .judge(cluster.with(its), verdict -> add(entry, whole, verdict, cluster.now(), null));
                }
                if (entry.coversAllJobsOf(cluster.name())) {
                    break;
                }
            }
        }
    }

    public void judge(StorageCase storage, long now) {
        Subject subject = Subject.of("", storage.state().name());
        for (Rulebook.Page page : rules.of(Rule.OfStorage.class)) {
            Entry entry = page.first(one -> one.covers(storage));
            if (entry != null) {
                ((Rule.OfStorage) entry.rule).judge(storage, verdict -> add(entry, subject, verdict, now, null));
            }
        }
    }

    private void judgeRuns(ClusterCase cluster) {
        Map<Long, List<Activity>> byJob = new HashMap<>();
        for (Sensors.Reading reading : cluster.readings().values()) {
            if (!reading.sample().staleAt(cluster.now())) {
                reading.jobs()
                        .forEach(one -> byJob.computeIfAbsent(one.job(), id -> new ArrayList<>(1))
                                .add(one));
            }
        }
        boolean isFresh = cluster.isFresh();
        if (isFresh) {
            fresh.add(cluster.name());
        }
        Map<String, long[]> nodesByPartition = new HashMap<>();
        cluster.nodes()
                .forEach(node -> node.partitions()
                        .forEach(name -> nodesByPartition
                                .computeIfAbsent(name, same -> new long[2])[node.takesJobs() ? 0 : 1]++));
        for (Run run : cluster.runs()) {
            List<Activity> activity = run.state() == RunState.RUNNING
                    ? onItsNodes(run, byJob.getOrDefault(run.jobId(), List.of()))
                    : List.of();
            boolean isCurrent = isFresh || !activity.isEmpty();
            if (!isCurrent && cluster.now() - run.seenAt() > Episodes.GIVEN_UP_SECONDS) {
                continue;
            }
            long[] inAndOut = nodesByPartition.getOrDefault(run.partition(), NO_NODES);
            RunCase judged = new RunCase(
                    run,
                    surroundings.hardwareOf(run),
                    new RunCase.Moment(
                            isCurrent ? cluster.now() : run.seenAt(), isCurrent, activity, inAndOut[0], inAndOut[1]));
            if (watchedJobs.contains(run.jobId())) {
                goingOn.add(run.key());
            }
            Subject subject = Subject.of(run);
            rules.judge(judged, surroundings, (entry, verdict) -> add(entry, subject, verdict, judged.now, judged));
        }
    }

    /** A node that the run does not hold cannot speak for it. */
    private static List<Activity> onItsNodes(Run run, List<Activity> listed) {
        if (listed.isEmpty()
                || run.nodes().isEmpty()
                || (listed.size() == 1 && listed.get(0).node().equals(run.nodes()))) {
            return listed;
        }
        Set<String> nodes = new HashSet<>(HostList.nodesOf(run));
        return listed.stream().filter(one -> nodes.contains(one.node())).toList();
    }

    private void judgeNodes(ClusterCase cluster) {
        Map<String, ClusterFact.Node> slurms = new HashMap<>();
        cluster.nodes().forEach(node -> slurms.put(node.name(), node));
        Set<String> names = new TreeSet<>(slurms.keySet());
        names.addAll(cluster.readings().keySet());
        watched.stream()
                .filter(spot ->
                        spot.cluster().equals(cluster.name()) && !spot.place().isEmpty())
                .forEach(spot -> names.add(spot.place()));
        Map<String, Set<String>> nodesByUser = new HashMap<>();
        List<Rulebook.Page> pages = rules.of(Rule.OfNode.class);
        for (String name : names) {
            Sensors.Reading reading = cluster.readings().get(name);
            NodeCase node = new NodeCase(
                    cluster,
                    name,
                    slurms.get(name),
                    reading == null ? null : reading.sample(),
                    user -> nodesByUser
                            .computeIfAbsent(user, same -> nodesOf(user, cluster))
                            .contains(name));
            Subject subject = Subject.of(cluster.name(), name);
            for (Rulebook.Page page : pages) {
                Entry entry = page.first(one -> one.covers(node));
                if (entry != null) {
                    ((Rule.OfNode) entry.rule)
                            .judge(node, verdict -> add(entry, subject, verdict, cluster.now(), null));
                }
            }
        }
    }

    private static Set<String> nodesOf(String user, ClusterCase cluster) {
        return cluster.runs().stream()
                .filter(run -> run.user().equals(user))
                .flatMap(run -> HostList.nodesOf(run).stream())
                .collect(Collectors.toSet());
    }

    private void add(Entry entry, Subject subject, Verdict verdict, long now, @Nullable RunCase run) {
        if (verdict.equals(Verdict.NO_CONCERN)) {
            return;
        }
        tally.add(entry.type, subject.cluster(), verdict, 1);
        if (run != null && !(verdict instanceof Finding) && !watchedJobs.contains(subject.jobId())) {
            return;
        }
        Spot spot = Spot.of(entry, subject);
        if (verdict instanceof Finding finding) {
            found.add(new Found(
                    spot, entry, subject.and(finding.about()), finding, finding.at() == 0 ? now : finding.at(), run));
        }
        if (watched.contains(spot)) {
            judgements.merge(
                    spot,
                    new Judgement(entry, verdict instanceof Finding || verdict.equals(Verdict.CLEAR)),
                    (first, next) -> first.isKnown() ? next : first);
        }
    }
}
