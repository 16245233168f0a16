package io.sluice.usage.storage;

import static java.util.Objects.requireNonNull;

import io.quarkus.security.Authenticated;
import io.sluice.contracts.Labels;
import io.sluice.contracts.Role;
import io.sluice.contracts.StorageReport;
import io.sluice.kit.Kit;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Sql;
import io.sluice.kit.db.Where;
import io.sluice.kit.messaging.Outbox;
import io.sluice.site.Site;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/storage")
@Authenticated
public class StorageResource {

    /** An owner's usage as last listed on one day. */
    public record StorageDay(
            String filesystem,
            @Nullable String fileset,
            String kind,
            String owner,
            Instant at,
            @Nullable Long usedBytes,
            @Nullable Long files) {}

    /**
     * What the last scan of a file system found.
     *
     * @param found old-files, conda or venv
     * @param path an environment, or the folder that holds the old files
     */
    public record FindingRow(
            String filesystem,
            String found,
            String owner,
            String path,
            long files,
            long bytes,
            @Nullable Long purgeDays,
            Instant at) {}

    public record StorageCount(int rows) {}

    private final Database database;
    private final Outbox outbox;
    private final Scopes scopes;

    private final ZoneId zone;

    StorageResource(Kit kit, Scopes scopes, Site site) {
        this.database = kit.service("usage").database();
        this.outbox = kit.service("usage").outbox();
        this.scopes = scopes;

        this.zone = site.timezone();
    }

    @GET
    @Operation(
            summary =
                    "Each owner's bytes and files against their quota, with their growth and the day on which the quota fills")
    public Report<StorageRow, StorageTotal> storage(
            @QueryParam("filesystem") @Nullable String filesystem,
            @QueryParam("owner") @Nullable String owner,
            @Parameter(description = "user, group, project or dataset") @QueryParam("kind") @Nullable String kind) {
        List<StorageTable.Current> all = database.snapshot(sql -> visible(sql, filesystem, owner, kind));
        return new Report<>(all.stream().map(one -> StorageRow.of(one, zone)).toList(), StorageTotal.of(all));
    }

    @DELETE
    @RolesAllowed(Role.ADMIN)
    @Operation(summary = "Drop the usage, history and scan of a file system that is gone or has a new name")
    public void forgetStorage(@QueryParam("filesystem") @Nullable String filesystem) {
        if (filesystem == null) {
            throw Problem.badRequest("say which 'filesystem'");
        }
        if (!database.transaction(sql -> StorageTable.forget(sql, outbox, filesystem))) {
            throw Problem.notFound("there is no file system " + filesystem);
        }
    }

    @GET
    @Path("history")
    @Operation(summary = "One owner's usage on each day on which it was listed")
    public Report<StorageDay, StorageCount> storageHistory(
            @QueryParam("filesystem") @Nullable String filesystem,
            @Parameter(description = "The login's own Slurm user unless given") @QueryParam("owner") @Nullable
                    String owner,
            @QueryParam("kind") @Nullable String kind) {
        String whose =
                owner != null ? owner : scopes.slurmUser().orElseThrow(() -> Problem.badRequest("say which 'owner'"));
        List<StorageDay> rows = database.snapshot(sql -> visible(sql, filesystem, whose, kind).stream()
                .flatMap(one -> {
                    StorageRow now = StorageRow.of(one, zone);
                    return sql
                            .list(
                                    "select at, bytes, files from usage.holding_day where holding = ? order by day",
                                    row -> new StorageDay(
                                            now.filesystem(),
                                            now.fileset(),
                                            now.kind(),
                                            now.owner(),
                                            Instant.ofEpochSecond(row.getLong(1)),
                                            row.getObject(2, Long.class),
                                            row.getObject(3, Long.class)),
                                    one.id())
                            .stream();
                })
                .toList());
        return new Report<>(rows, new StorageCount(rows.size()));
    }

    @GET
    @Path("findings")
    @Operation(
            summary =
                    "The old files and Python environments that the last scan of each file system found, the largest first")
    public Report<FindingRow, StorageCount> findings(
            @QueryParam("filesystem") @Nullable String filesystem, @QueryParam("owner") @Nullable String owner) {
        Scope scope = scopes.forRuns();
        List<FindingRow> rows = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (StorageReport report :
                database.snapshot(sql -> StorageTable.scans(sql, new Where().andIf("filesystem = ?", filesystem)))) {
            StorageReport.Scan scan = requireNonNull(report.scan());
            scan.findings().stream()
                    .filter(one -> (owner == null || owner.equals(one.owner())) && scope.seesAllOf(one.owner()))
                    .sorted(Comparator.comparingLong(one -> -one.bytes()))
                    .forEach(one -> rows.add(new FindingRow(
                            report.filesystem(),
                            Labels.of(one.sign()),
                            one.owner(),
                            one.path(),
                            one.files(),
                            one.bytes(),
                            one.sign() == StorageReport.Sign.OLD_FILES ? scan.purgeDays() : null,
                            Instant.ofEpochSecond(report.at()))));
            if (scan.unreadable() > 0) {
                notes.add("the scan of " + report.filesystem() + " could not read " + scan.unreadable() + " entries");
            }
        }
        return new Report<>(rows, new StorageCount(rows.size())).noting(notes);
    }

    /** A login sees what is named as its Slurm user and, but for users, as an account that it sees whole. */
    private List<StorageTable.Current> visible(
            Sql sql, @Nullable String filesystem, @Nullable String owner, @Nullable String kind) {
        Scope scope = scopes.forCharges();
        if (kind != null && !kind.matches("(?i)user|group|project|dataset")) {
            throw Problem.badRequest("'kind' takes user, group, project or dataset");
        }
        return StorageTable.current(
                        sql,
                        new Where()
                                .andIf("filesystem = ?", filesystem)
                                .andIf("owner = ?", owner)
                                .andIf("kind = upper(?)", kind)
                                .andIf(
                                        "owner = any(?)",
                                        scope.names()
                                                .map(names -> names.toArray(String[]::new))
                                                .orElse(null)))
                .stream()
                .filter(one -> sees(scope, one.holding().kind(), one.holding().owner()))
                .toList();
    }

    /** Of the owners with one of the scope's names. */
    static boolean sees(Scope scope, StorageReport.Kind kind, String owner) {
        return kind != StorageReport.Kind.USER || scope.seesAllOf(owner);
    }
}
