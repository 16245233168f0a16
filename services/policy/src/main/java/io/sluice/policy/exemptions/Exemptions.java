package io.sluice.policy.exemptions;

import io.sluice.kit.cluster.Accounts;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.rules.RuleType;
import io.sluice.rules.Subject;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The table of exemptions. */
@Singleton
public class Exemptions {
    private final Clusters clusters;

    /** Those that have not been withdrawn, each with its accounts. */
    public record InForce(Map<Exemption, Accounts> all) {
        public static final InForce NONE = new InForce(Map.of());

        public boolean covers(RuleType rule, Subject subject, long at) {
            return all.entrySet().stream().anyMatch(one -> one.getKey().covers(rule, subject, at, one.getValue()));
        }

        /** Adds the conditions that leave out the violations which they cover. */
        public Where leaveOut(Where where) {
            all.forEach((exemption, accounts) -> where.andNot(exemption.where(accounts)));
            return where;
        }
    }

    Exemptions(Clusters clusters) {
        this.clusters = clusters;
    }

    /** Those that end after this second. */
    public InForce read(Sql sql, long after) {
        return new InForce(list(sql, new Where().and("withdrawn_by is null and until > ?", after)).stream()
                .collect(Collectors.toMap(
                        one -> one,
                        one -> one.account() == null ? Accounts.NONE : clusters.below(Set.of(one.account())))));
    }

    /** The latest first. */
    static List<Exemption> list(Sql sql, Where where) {
        return sql.list(
                "select * from policy.exemption" + where.sql() + " order by id desc", Exemptions::read, where.values());
    }

    /** Returns it with its id. */
    static Exemption add(Sql sql, Exemption one) {
        return sql.one(
                "insert into policy.exemption (since, until, rule, cluster, user_name, account, job, place, reason, author) select ?, ?, given[1], given[2], given[3], given[4], given[5], given[6], ?, ?"
                        + " from (select ?::text[]) conditions (given) returning *",
                Exemptions::read,
                one.fromSecond(),
                one.until().getEpochSecond(),
                one.reason(),
                one.author(),
                Arrays.asList(one.rule(), one.cluster(), one.user(), one.account(), one.job(), one.place())
                        .toArray(String[]::new));
    }

    /** Empty if it was withdrawn already. */
    static Optional<Exemption> withdraw(Sql sql, long id, String login) {
        return sql
                .list(
                        "update policy.exemption set withdrawn_by = ? where id = ? and withdrawn_by is null returning *",
                        Exemptions::read,
                        login,
                        id)
                .stream()
                .findFirst();
    }

    private static Exemption read(ResultSet row) throws SQLException {
        long since = row.getLong("since");
        return new Exemption(
                row.getLong("id"),
                row.getString("rule"),
                row.getString("cluster"),
                row.getString("user_name"),
                row.getString("account"),
                row.getString("job"),
                row.getString("place"),
                since == 0 ? null : Instant.ofEpochSecond(since),
                Instant.ofEpochSecond(row.getLong("until")),
                row.getString("reason"),
                row.getString("author"),
                row.getString("withdrawn_by"));
    }
}
