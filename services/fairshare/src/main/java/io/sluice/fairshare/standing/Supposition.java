package io.sluice.fairshare.standing;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAnySetter;
import io.sluice.contracts.AccountBook;
import io.sluice.contracts.Association;
import io.sluice.contracts.Change;
import io.sluice.contracts.Tres;
import io.sluice.fairshare.runs.Book;
import io.sluice.fairshare.tree.Algorithm;
import io.sluice.fairshare.tree.Standings;
import io.sluice.fairshare.tree.Tree;
import io.sluice.fairshare.usage.Decay;
import io.sluice.site.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What to suppose. Each part can be left out.
 *
 * @param shares by account, or by account/user; a number or "parent"
 * @param changes those of a plan
 * @param halfLife such as 14d, or 0 for no decay
 * @param algorithm fair-tree, classic or depth-oblivious
 * @param unknown other fields, which are refused, as a misspelt one would answer that nothing changes
 */
public record Supposition(
        @Nullable Map<String, String> shares,
        @Nullable List<Change> changes,
        @Nullable String halfLife,
        @Nullable String algorithm,
        @Nullable PlannedJob job,
        @JsonAnySetter @Schema(hidden = true) @Nullable Map<String, Object> unknown) {
    private static final int MAX_CHANGES = 200_000;

    /**
     * A job that is taken to have just ended.
     *
     * @param account needed if the user has several
     * @param tres such as cpu=8,mem=64G,gres/gpu=2
     * @param time such as 12h
     */
    public record PlannedJob(
            @Nullable String user,
            @Nullable String account,
            @Nullable String partition,
            @Nullable String qos,
            @Nullable String tres,
            @Nullable String time) {}

    /** Throws {@link IllegalArgumentException} with the cause, as do the other methods. */
    List<Change> allChanges() {
        if (unknown != null && !unknown.isEmpty()) {
            throw new IllegalArgumentException(
                    "unknown fields " + unknown.keySet() + "; this takes shares, changes, halfLife, algorithm and job");
        }
        List<Change> all = new ArrayList<>(requireNonNullElse(changes, List.of()));
        requireNonNullElse(shares, Map.<String, String>of()).forEach((name, value) -> {
            String[] names = name.contains("/") ? name.split("/", 2) : new String[] {name, ""};
            all.add(Change.of(Change.Kind.SET_SHARES, names[0], names[1], value));
        });
        if (all.size() > MAX_CHANGES || all.contains(null)) {
            throw new IllegalArgumentException("'changes' must be a list of at most " + MAX_CHANGES + " changes");
        }
        return all;
    }

    /** A planned job can be of a visible association only. */
    Standings standings(Book book, double[] usageNow, Predicate<Association> isVisible) {
        Decay decay = halfLife == null
                ? book.decay()
                : book.decay()
                        .withHalfLife(Values.duration("the half-life", halfLife).toSeconds());
        double[] usage = decay.equals(book.decay())
                ? usageNow
                : book.usage(decay, book.now()).get(0);
        Tree tree = book.tree();
        List<Change> all = allChanges();
        if (!all.isEmpty()) {
            AccountBook accounts = new AccountBook(book.associations(), Map.of());
            all.forEach(accounts::make);
            tree = new Tree(accounts.associations());
        }
        int[] heirs = all.isEmpty() ? IntStream.range(0, tree.size()).toArray() : tree.heirsOf(book.tree());
        double[] inherited = new double[tree.size()];
        for (int member = 0; member < heirs.length; member++) {
            inherited[heirs[member]] += usage[member];
        }
        if (job != null) {
            charge(job, book, decay, tree, inherited, isVisible);
        }
        return new Standings(
                tree,
                inherited,
                algorithm == null ? Algorithm.of(book.settings()) : Algorithm.labelled(algorithm),
                (double) book.settings().dampening());
    }

    private static void charge(
            PlannedJob job, Book book, Decay decay, Tree tree, double[] usage, Predicate<Association> isVisible) {
        if (job.user() == null || job.partition() == null || job.tres() == null || job.time() == null) {
            throw new IllegalArgumentException("a planned job needs a user, a partition, TRES and a time");
        }
        List<String> accounts = IntStream.range(0, tree.size())
                .mapToObj(tree::get)
                .filter(one -> one.isUser()
                        && isVisible.test(one)
                        && one.user().equals(job.user())
                        && (job.account() == null || job.account().equals(one.account())))
                .map(Association::account)
                .distinct()
                .toList();
        if (accounts.size() != 1) {
            throw new IllegalArgumentException(
                    accounts.isEmpty()
                            ? job.user() + " has no such association, or this login may not see it"
                            : "say which account of " + job.user() + " the job is for");
        }
        double perSecond = book.rates().perSecond(book.cluster(), job.partition(), job.qos(), Tres.parse(job.tres()));
        long start = book.now() - Values.duration("the job's time", job.time()).toSeconds();
        usage[tree.chargedFor(accounts.get(0), job.user(), job.partition())] +=
                perSecond * decay.worth(start, book.now());
    }
}
