package io.sluice.fairshare.standing;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.security.Authenticated;
import io.sluice.contracts.SlurmShare;
import io.sluice.fairshare.runs.Book;
import io.sluice.fairshare.runs.Books;
import io.sluice.fairshare.tree.Standings;
import io.sluice.fairshare.tree.Tree;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Moments;
import io.sluice.kit.api.Report;
import io.sluice.site.Site;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/fairshare")
@Authenticated
public class FairshareResource {
    /** The sum of the rows that no other row includes. */
    public record FairshareTotal(long rawUsage) {}

    private final Books books;
    private final Scopes scopes;
    private final ZoneId zone;

    FairshareResource(Books books, Scopes scopes, Site site) {
        this.books = books;
        this.scopes = scopes;
        this.zone = site.timezone();
    }

    @GET
    @Operation(summary = "Each association's shares, usage and factor, as sshare -l shows them, beside sshare's own")
    public Report<Share, FairshareTotal> fairshare(
            @BeanParam Who who,
            @Parameter(description = "A past moment, such as 2025-03-10 or 2025-03-10T14:30; now unless given")
                    @QueryParam("at")
                    @Nullable
                    String at,
            @Parameter(description = "Whether to take no usage over from sshare") @QueryParam("runs-only")
                    boolean runsOnly) {
        Scope scope = scopes.forFairshare();
        Long moment = at == null ? null : Moments.past("at", at, zone);
        List<Share> rows = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (String cluster : books.names(who.cluster)) {
            rows.addAll(books.read(cluster, book -> {
                notes.addAll(book.notes());
                return rows(book, who.members(book, scope), moment, runsOnly);
            }));
        }
        Set<List<String>> accounts = rows.stream()
                .filter(share -> share.user() == null)
                .map(share -> List.of(share.cluster(), share.account()))
                .collect(Collectors.toSet());
        long usage = rows.stream()
                .filter(share -> !accounts.contains(List.of(
                        share.cluster(),
                        share.user() == null ? requireNonNullElse(share.parent(), "") : share.account())))
                .mapToLong(Share::rawUsage)
                .sum();
        return new Report<>(rows, new FairshareTotal(usage)).noting(notes);
    }

    private static List<Share> rows(Book book, IntStream members, @Nullable Long at, boolean runsOnly) {
        long moment = requireNonNullElse(at, book.now());
        Tree tree = book.tree();
        double[] own = book.ofRuns(book.decay(), moment).get(0);
        double[] ofRuns = Standings.rolledUp(tree, own);
        Standings standings = book.standings(runsOnly ? own : book.withCarried(own, book.decay(), moment));
        Share.Slurms[] slurms = new Share.Slurms[tree.size()];
        Arrays.fill(slurms, Share.Slurms.UNKNOWN);
        book.sshare().filter(listing -> at == null).ifPresent(listing -> {
            double[] then = Standings.rolledUp(tree, book.ofRunsAtSshare());
            for (SlurmShare row : listing.rows()) {
                int member = tree.place(row.account(), row.user(), row.partition());
                if (member >= 0) {
                    slurms[member] = Share.Slurms.of(row, then[member]);
                }
            }
        });
        return members.mapToObj(member -> Share.of(book.cluster(), standings, member, ofRuns[member], slurms[member]))
                .toList();
    }
}
