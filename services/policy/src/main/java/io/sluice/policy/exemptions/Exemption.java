package io.sluice.policy.exemptions;

import io.sluice.kit.cluster.Accounts;
import io.sluice.kit.db.Where;
import io.sluice.rules.RuleType;
import io.sluice.rules.Subject;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spares whatever meets all of its conditions, from one moment to before another. A condition that is null is not one.
 *
 * @param account with all below it
 * @param job with all its tasks, if it is an array
 * @param place a node or a file system, but not the jobs there
 */
public record Exemption(
        long id,
        @Nullable String rule,
        @Nullable String cluster,
        @Nullable String user,
        @Nullable String account,
        @Nullable String job,
        @Nullable String place,
        @Nullable Instant from,
        Instant until,
        String reason,
        String author,
        @Nullable String withdrawnBy) {
    /** The condition on the column {@code job}. */
    public static final String OF_JOB = "? in (job, split_part(job, '_', 1))";

    /** The accounts are its account and all below. */
    boolean covers(RuleType type, Subject subject, long at, Accounts accounts) {
        return at >= fromSecond()
                && at < until.getEpochSecond()
                && isMet(rule, type.name())
                && isMet(cluster, subject.cluster())
                && isMet(user, subject.user())
                && (place == null || (subject.jobId() == 0 && place.equals(subject.place())))
                && (isMet(job, subject.job()) || subject.job().startsWith(job + "_"))
                && (account == null || accounts.contains(subject.cluster(), subject.account()));
    }

    /** The same, on a violation's columns. */
    Where where(Accounts accounts) {
        Where where = new Where()
                .and("at >= ? and at < ?", fromSecond(), until.getEpochSecond())
                .andIf("rule = ?", rule)
                .andIf("cluster = ?", cluster)
                .andIf("user_name = ?", user)
                .andIf("job_id = 0 and place = ?", place)
                .andIf(OF_JOB, job);
        return account == null ? where : where.and(Accounts.SQL, accounts.sqlValues());
    }

    String inWords() {
        return Stream.of(
                        term("rule", rule),
                        term("cluster", cluster),
                        term("user", user),
                        term("account", account),
                        term("job", job),
                        term("place", place),
                        term("from", from),
                        term("until", until))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(", ", "", ": " + reason));
    }

    long fromSecond() {
        return from == null ? 0 : from.getEpochSecond();
    }

    private static Optional<String> term(String name, @Nullable Object value) {
        return Optional.ofNullable(value).map(given -> name + " " + given);
    }

    private static boolean isMet(@Nullable String condition, String value) {
        return condition == null || condition.equals(value);
    }
}
