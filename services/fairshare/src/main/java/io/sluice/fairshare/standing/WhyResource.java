package io.sluice.fairshare.standing;

import io.quarkus.security.Authenticated;
import io.sluice.fairshare.runs.Books;
import io.sluice.fairshare.tree.Standings;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Report;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/api/v1/fairshare/why")
@Authenticated
public class WhyResource {
    public record WhyTotal(int associations) {}

    private final Books books;
    private final Scopes scopes;

    WhyResource(Books books, Scopes scopes) {
        this.books = books;
        this.scopes = scopes;
    }

    @GET
    @Operation(
            summary =
                    "For each association of a user, the level of the tree that decides its factor, and who used what there")
    public Report<Explanation, WhyTotal> why(@BeanParam Who who) {
        Scope scope = scopes.forFairshare();
        List<Explanation> rows = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (String cluster : books.names(who.cluster)) {
            rows.addAll(books.read(cluster, book -> {
                notes.addAll(book.notes());
                Standings standings = book.standingsNow();
                return who.ofUser(book, scope, scopes)
                        .mapToObj(member ->
                                Explanation.of(cluster, standings, member, other -> Who.sees(book, scope, other)))
                        .toList();
            }));
        }
        if (rows.isEmpty()) {
            throw who.nobody();
        }
        return new Report<>(rows, new WhyTotal(rows.size())).noting(notes);
    }
}
