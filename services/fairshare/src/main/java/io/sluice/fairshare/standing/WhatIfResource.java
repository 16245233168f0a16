package io.sluice.fairshare.standing;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.security.Authenticated;
import io.sluice.contracts.Association;
import io.sluice.fairshare.runs.Book;
import io.sluice.fairshare.runs.Books;
import io.sluice.fairshare.tree.Standings;
import io.sluice.fairshare.tree.Tree;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Announces;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Announces({})
@Path("/api/v1/fairshare/what-if")
@Authenticated
public class WhatIfResource {
    /** A user's association. Rank 1 is the best. The figures before are null for a new one, and those after for one that is removed. */
    public record WhatIfRow(
            String account,
            String user,
            @Nullable String partition,
            @Nullable Integer rankBefore,
            @Nullable Integer rankAfter,
            @Nullable Double fairShareBefore,
            @Nullable Double fairShareAfter) {}

    /** How many of the rows get a better rank, and how many a worse. */
    public record WhatIfTotal(String cluster, int associations, long rise, long fall) {}

    private final Books books;
    private final Scopes scopes;

    WhatIfResource(Books books, Scopes scopes) {
        this.books = books;
        this.scopes = scopes;
    }

    @POST
    @Operation(
            summary =
                    "Every user's rank now, and with other shares, another half-life or algorithm, a plan or a planned job. It changes nothing")
    public Report<WhatIfRow, WhatIfTotal> whatIf(
            @QueryParam("cluster") @Nullable String cluster, @Nullable Supposition supposition) {
        Scope scope = scopes.forFairshare();
        Supposition supposed = requireNonNullElse(supposition, new Supposition(null, null, null, null, null, null));
        return books.read(books.name(cluster), book -> {
            Predicate<Association> isVisible = one -> scope.sees(book.cluster(), one.account(), one.user());
            double[] usage = book.usage(book.decay(), book.now()).get(0);
            Standings after = Problem.ifWrong(() -> {
                requireVisible(supposed, book, scope);
                return supposed.standings(book, usage, isVisible);
            });
            List<WhatIfRow> rows = rows(book.standings(usage), after, isVisible);
            return new Report<>(rows, new WhatIfTotal(book.cluster(), rows.size(), moved(rows, -1), moved(rows, 1)))
                    .noting(book.notes());
        });
    }

    /** Otherwise a rank would tell of usage that the caller may not see. */
    private static void requireVisible(Supposition supposed, Book book, Scope scope) {
        boolean seesAll = supposed.allChanges().stream().allMatch(change -> switch (change.kind()) {
            case ADD_ACCOUNT -> scope.covers(book.cluster(), change.to());
            case MOVE_ACCOUNT ->
                scope.covers(book.cluster(), change.account()) && scope.covers(book.cluster(), change.to());
            case SET_SHARES ->
                scope.covers(book.cluster(), change.account())
                        || (book.tree().place(change.account(), change.user(), "") >= 0
                                && scope.sees(book.cluster(), change.account(), change.user()));
            default -> scope.covers(book.cluster(), change.account());
        });
        if (!seesAll) {
            throw Problem.forbidden("this login may suppose changes only to associations that it sees");
        }
    }

    private static List<WhatIfRow> rows(Standings before, Standings after, Predicate<Association> isVisible) {
        int[] ranksBefore = before.ranks();
        int[] ranksAfter = after.ranks();
        boolean[] stays = new boolean[ranksBefore.length];
        List<WhatIfRow> rows = new ArrayList<>();
        for (int member = 0; member < ranksAfter.length; member++) {
            Association one = after.tree().get(member);
            if (one.isUser() && isVisible.test(one)) {
                int old = before.tree().place(one);
                stays[Math.max(Tree.ROOT, old)] = true;
                rows.add(new WhatIfRow(
                        one.account(),
                        one.user(),
                        Shown.text(one.partition()),
                        old < 0 ? null : ranksBefore[old],
                        ranksAfter[member],
                        old < 0 ? null : Figures.six(before.factor(old)),
                        Figures.six(after.factor(member))));
            }
        }
        for (int old = 0; old < stays.length; old++) {
            Association one = before.tree().get(old);
            if (!stays[old] && one.isUser() && isVisible.test(one)) {
                rows.add(new WhatIfRow(
                        one.account(),
                        one.user(),
                        Shown.text(one.partition()),
                        ranksBefore[old],
                        null,
                        Figures.six(before.factor(old)),
                        null));
            }
        }
        return rows;
    }

    private static long moved(List<WhatIfRow> rows, int sign) {
        return rows.stream()
                .filter(row -> row.rankBefore() != null
                        && row.rankAfter() != null
                        && Integer.signum(row.rankAfter() - row.rankBefore()) == sign)
                .count();
    }
}
