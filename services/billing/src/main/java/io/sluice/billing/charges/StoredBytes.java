package io.sluice.billing.charges;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.StorageReport;
import io.sluice.contracts.StoredDay;
import io.sluice.kit.Kit;
import io.sluice.kit.Loops;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.kit.ledger.Grain;
import io.sluice.kit.ledger.Ledger;
import io.sluice.kit.ledger.Line;
import io.sluice.kit.projection.RunExportClient;
import io.sluice.pricing.Cards;
import io.sluice.pricing.Prices;
import io.sluice.site.RateCard;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Each owner's bytes on each day, for the file systems that a card prices. An owner is the account of its name or the nearest dataset's above it, or a user's
 * default account. That is noted with the day, so that a new default account changes no past charge.
 */
@Startup
@Singleton
public class StoredBytes {
    /** So far back, a new listing can change what stood in for it. */
    private static final int DAYS_UNSETTLED = 14;

    private record Listing(String filesystem, StorageReport.Kind owners) {}

    private record Holder(String cluster, String account) {}

    private final Database database;
    private final Clusters clusters;
    private final Tariffs tariffs;
    private final RunExportClient export;
    private final int daysKept;

    StoredBytes(Kit kit, Clusters clusters, Tariffs tariffs, RunExportClient export, Loops loops, Site site) {
        this.daysKept = (int) site.telemetry().thinned().toDays();
        this.database = kit.service("billing").database();
        this.clusters = clusters;
        this.tariffs = tariffs;
        this.export = export;
        loops.start(
                "Reading what storage holds",
                Duration.ofMinutes(5),
                Duration.ofMinutes(1),
                () -> refresh(tariffs.prices().cards(), tariffs.today()));
    }

    /** Reads what is new, and all from a day on. */
    public void refresh(Cards cards, int fromDay) {
        cards.byFirstDay().values().stream()
                .flatMap(card -> card.storage().stream())
                .map(one -> new Listing(one.filesystem(), one.owners()))
                .distinct()
                .forEach(listing -> database.run(sql -> refresh(sql, listing, fromDay)));
    }

    /** The days from one to before another on which nothing is known of a priced file system. */
    public static List<Integer> missingDays(Sql sql, RateCard.Storage priced, int from, int to) {
        return sql.list(
                "select day from generate_series(?, ? - 1) day where not exists (select from billing.stored where (filesystem, kind, period) = (?, ?, day))",
                row -> row.getInt(1),
                from,
                to,
                priced.filesystem(),
                priced.owners().name());
    }

    static List<Ledger.Sum> sums(Sql sql, Cards cards, Where where, Grain grain) {
        List<Ledger.Sum> sums = new ArrayList<>();
        cards.byFirstDay()
                .forEach((from, card) -> card.storage().forEach(priced -> {
                    Where own = Charges.during(
                                    from, requireNonNullElse(cards.byFirstDay().higherKey(from), Integer.MAX_VALUE))
                            .and(
                                    "filesystem = ? and kind = ?",
                                    priced.filesystem(),
                                    priced.owners().name())
                            .and(where);
                    sums.addAll(sql.list(
                            "select " + grain.lineColumns() + ", min(period), sum(bytes) from (select *, '"
                                    + Prices.Item.STORAGE
                                    + "' || filesystem as partition, '' qos, '' gpu_type from billing.stored) days"
                                    + own.sql() + " group by " + grain.lineColumns() + ", " + grain.periods()
                                    + " having sum(bytes) > 0",
                            row -> Pricing.ofStorage(
                                    Line.read(row), row.getInt(7), row.getBigDecimal(8), priced.unitsPerTibMonth()),
                            own.values()));
                }));
        return sums;
    }

    private void refresh(Sql sql, Listing listing, int fromDay) {
        sql.execute("select pg_advisory_xact_lock(hashtext('billing.stored'))");
        int known = sql.one(
                "select coalesce(max(period), 0) from billing.stored where filesystem = ? and kind = ?",
                row -> row.getInt(1),
                listing.filesystem(),
                listing.owners().name());
        Map<String, Holder> holders = new HashMap<>();
        Function<String, Holder> holder =
                owner -> holders.computeIfAbsent(owner, name -> holder(listing.owners(), name));
        // What is stored here outlasts the listings, of which the oldest are partly gone.
        int from = known == 0
                ? 0
                : Math.max(
                        Math.min(known - DAYS_UNSETTLED, fromDay),
                        Math.min(known, tariffs.today() - daysKept + DAYS_UNSETTLED));
        export.readStored(listing.filesystem(), listing.owners(), from, day -> store(sql, listing, day, holder));
    }

    private static void store(Sql sql, Listing listing, StoredDay listed, Function<String, Holder> holder) {
        String[] owners = listed.bytesByOwner().keySet().toArray(String[]::new);

        String kind = listing.owners().name();
        sql.execute(
                "delete from billing.stored where filesystem = ? and kind = ? and period = ? and owner not in (select unnest(?::text[]))",
                listing.filesystem(),
                kind,
                listed.day(),
                owners);
        sql.execute(
                """
            insert into billing.stored as old
            select bytes, ?, ?, ?, owner, cluster, account, case when ? then owner else '' end
            from unnest(?::bigint[], ?::text[], ?::text[], ?::text[]) listed (bytes, owner, cluster, account)
            on conflict (filesystem, kind, period, owner) do update set bytes = excluded.bytes,
                cluster = case when old.cluster = '' then excluded.cluster else old.cluster end,
                account = case when old.cluster = '' then excluded.account else old.account end
            where old.bytes <> excluded.bytes or (old.cluster = '' and excluded.cluster <> '')""",
                listed.day(),
                listing.filesystem(),
                kind,
                listing.owners() == StorageReport.Kind.USER,
                Stream.of(owners).map(listed.bytesByOwner()::get).toArray(Long[]::new),
                owners,
                Stream.of(owners).map(holder).map(Holder::cluster).toArray(String[]::new),
                Stream.of(owners).map(holder).map(Holder::account).toArray(String[]::new));
    }

    /** Under the first cluster that knows the account. One that none knows has no cluster until one does. */
    private Holder holder(StorageReport.Kind kind, String owner) {
        if (kind == StorageReport.Kind.USER) {
            return clusters.all(ClusterFact.DefaultAccounts.class).stream()
                    .flatMap(cluster -> Stream.ofNullable(cluster.byUser().get(owner))
                            .map(account -> new Holder(cluster.cluster(), account)))
                    .findFirst()
                    .orElse(new Holder("", ""));
        }
        String account = tariffs.accountOf(owner);
        return new Holder(tariffs.clustersOf(account).stream().findFirst().orElse(""), account);
    }
}
