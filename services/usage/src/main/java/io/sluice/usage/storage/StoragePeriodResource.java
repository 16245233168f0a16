package io.sluice.usage.storage;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.security.Authenticated;
import io.sluice.contracts.Labels;
import io.sluice.contracts.StorageReport;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Database;
import io.sluice.pricing.Lineage;
import io.sluice.site.Site;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/storage/period")
@Authenticated
public class StoragePeriodResource {
    /** One owner's bytes, over the days of the period on which they were listed. */
    public record StoredRow(
            String filesystem,
            @Nullable String fileset,
            String kind,
            String owner,
            long days,
            long meanBytes,
            long peakBytes,
            long lastBytes,
            Instant at) {}

    /** Of the owners that the period's last listing of each file system had. Null if there is none. */
    public record StoredTotal(@Nullable Long lastBytes, Map<String, Long> filesystems) {}

    private record Stored(StoredRow row, StorageReport.Kind kind, boolean stayed) {}

    /** An owner has stayed unless its kind was still listed over two days after it last was. */
    private static final String QUERY = """
            select filesystem, fileset, kind, owner, sum(days.days), round(sum(coalesce(byte_days, days.bytes)) / sum(days.days))::bigint, max(greatest(peak_bytes, days.bytes)),
                (max(array[days.at, days.bytes]))[2], max(days.at),
                max(day) + 2 >= max(max(day)) over (partition by filesystem, kind)
            from usage.holding join usage.holding_day days on days.holding = id
            where days.bytes is not null and days.at >= ? and days.at < ? group by id order by filesystem, kind desc, fileset, owner""";

    private final Database database;
    private final Scopes scopes;
    private final Clusters clusters;
    private final Tariffs tariffs;
    private final ZoneId zone;

    StoragePeriodResource(Kit kit, Scopes scopes, Clusters clusters, Tariffs tariffs, Site site) {
        this.database = kit.service("usage").database();
        this.scopes = scopes;
        this.clusters = clusters;
        this.tariffs = tariffs;
        this.zone = site.timezone();
    }

    @GET
    @Operation(summary = "Each owner's mean, greatest and last usage in a period")
    public Report<StoredRow, StoredTotal> storagePeriod(
            @Parameter(description = "The groups, projects and datasets that are named as this account or one below it")
                    @QueryParam("account")
                    @Nullable
                    String account,
            @Parameter(description = "This user's own, whatever the account") @QueryParam("user") @Nullable String user,
            @QueryParam("from") @Nullable String from,
            @QueryParam("to") @Nullable String to) {
        Scope scope = scopes.forCharges();
        Optional<Set<String>> names = scope.names();
        long first =
                from == null ? 0 : Filter.date("from", from).atStartOfDay(zone).toEpochSecond();
        long end = to == null
                ? Long.MAX_VALUE
                : Filter.date("to", to).atStartOfDay(zone).toEpochSecond();
        Predicate<Stored> isAsked = user != null
                ? one -> one.kind() == StorageReport.Kind.USER
                        && one.row().owner().equals(user)
                : account != null ? below(account) : one -> true;
        List<Stored> all = database.snapshot(sql -> sql.list(QUERY, StoragePeriodResource::read, first, end)).stream()
                .filter(one -> names.map(own -> own.contains(
                                        one.kind() == StorageReport.Kind.USER
                                                ? one.row().owner()
                                                : tariffs.accountOf(one.row().owner())))
                                .orElse(true)
                        && StorageResource.sees(scope, one.kind(), one.row().owner()))
                .filter(isAsked)
                .toList();
        Map<String, Long> filesystems = StorageTotal.byFileSystem(all.stream()
                .filter(Stored::stayed)
                .map(one -> new StorageTotal.Part(
                        one.row().filesystem(),
                        one.kind(),
                        requireNonNullElse(one.row().fileset(), ""),
                        one.row().owner(),
                        one.row().lastBytes()))
                .toList());
        return new Report<>(
                all.stream().map(Stored::row).toList(),
                new StoredTotal(filesystems.values().stream().reduce(Long::sum).orElse(null), filesystems));
    }

    /** On any cluster, by the tree of the day on which the owner was last listed. */
    private Predicate<Stored> below(String account) {
        Lineage lineage = tariffs.lineage();
        List<String> trees =
                Stream.concat(clusters.names().stream(), Stream.of("")).toList();
        return one -> one.kind() != StorageReport.Kind.USER
                && trees.stream()
                        .anyMatch(cluster -> lineage.path(
                                        cluster,
                                        tariffs.accountOf(one.row().owner()),
                                        tariffs.days().of(one.row().at().getEpochSecond()))
                                .contains(account));
    }

    private static Stored read(ResultSet row) throws SQLException {
        StorageReport.Kind kind = StorageReport.Kind.valueOf(row.getString(3));
        return new Stored(
                new StoredRow(
                        row.getString(1),
                        Shown.text(row.getString(2)),
                        Labels.of(kind),
                        row.getString(4),
                        row.getLong(5),
                        row.getLong(6),
                        row.getLong(7),
                        row.getLong(8),
                        Instant.ofEpochSecond(row.getLong(9))),
                kind,
                row.getBoolean(10));
    }
}
