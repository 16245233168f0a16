package io.sluice.simulator.cluster;

import io.sluice.contracts.AccountBook;
import io.sluice.contracts.Association;
import io.sluice.simulator.university.Origin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The simulated controller's own fairshare: usage that decays steadily, and users ranked by Fair Tree. */
public final class FairTree {
    public static final long HALF_LIFE_SECONDS = 7 * Origin.DAY;
    private static final double DECAY = 0.693 / HALF_LIFE_SECONDS;

    /**
     * A row of sshare.
     *
     * @param factor zero for an account
     */
    public record Standing(Association association, double normShares, double usage, double level, double factor) {}

    record Member(String account, String user) {
        static Member of(Job job) {
            return new Member(job.account(), job.user());
        }
    }

    private record Decaying(double usage, long since) {
        double at(long now) {
            return usage * StrictMath.exp(-DECAY * (now - since));
        }
    }

    private final AccountBook book;
    private final Map<Member, Decaying> ofEnded = new HashMap<>();

    FairTree(AccountBook book) {
        this.book = book;
    }

    void addEnded(Attempt run) {
        ofEnded.merge(
                Member.of(run.job),
                new Decaying(usage(run, run.end()), run.end()),
                (earlier, last) -> new Decaying(earlier.at(run.end()) + last.usage(), run.end()));
    }

    /** All below root, with the best user first. */
    List<Standing> standings(Collection<Attempt> running, long now) {
        Map<Member, Double> usage = new HashMap<>();
        ofEnded.forEach((member, ended) -> usage.put(member, ended.at(now)));
        running.forEach(run -> usage.merge(Member.of(run.job), usage(run, now), Double::sum));
        Walk walk = new Walk(book.associations(), usage);
        walk.visit(Association.ROOT);
        return walk.standings;
    }

    private static double usage(Attempt run, long now) {
        return run.job.habit().total().billing() * -StrictMath.expm1(-DECAY * run.elapsed(now)) / DECAY;
    }

    /** Visits siblings in the order of their shares over their usage. Each user gets the next rank, or that of a tied sibling. */
    private static final class Walk {
        private final List<Standing> standings = new ArrayList<>();
        private final Map<String, List<Association>> children;
        private final Map<Member, Double> usage;
        private final long users;
        private long rank;

        Walk(List<Association> all, Map<Member, Double> usage) {
            this.children =
                    all.stream().collect(Collectors.groupingBy(one -> one.isUser() ? one.account() : one.parent()));
            this.usage = usage;
            this.users = all.stream().filter(Association::isUser).count();
            this.rank = users;
        }

        void visit(String account) {
            List<Association> siblings = children.getOrDefault(account, List.of());
            double allShares = siblings.stream().mapToDouble(Walk::shares).sum();
            double allUsage = siblings.stream().mapToDouble(this::usageOf).sum();
            List<Standing> levels = new ArrayList<>();
            for (Association one : siblings) {
                double part = shares(one) / allShares;
                double used = usageOf(one);
                levels.add(new Standing(
                        one, part, used, used == 0 ? Double.POSITIVE_INFINITY : part * allUsage / used, 0));
            }
            levels.sort(Comparator.comparingDouble(Standing::level).reversed());
            double lastLevel = -1;
            double factor = 0;
            for (Standing one : levels) {
                if (one.association().isUser()) {
                    factor = one.level() == lastLevel ? factor : (double) rank / users;
                    lastLevel = one.level();
                    rank--;
                    standings.add(new Standing(one.association(), one.normShares(), one.usage(), one.level(), factor));
                } else {
                    standings.add(one);
                    visit(one.association().account());
                }
            }
        }

        private double usageOf(Association one) {
            if (one.isUser()) {
                return usage.getOrDefault(new Member(one.account(), one.user()), 0.0);
            }
            double sum = 0;
            for (Association child : children.getOrDefault(one.account(), List.of())) {
                sum += usageOf(child);
            }
            return sum;
        }

        private static double shares(Association one) {
            return Objects.requireNonNullElse(one.shares(), 1L);
        }
    }
}
