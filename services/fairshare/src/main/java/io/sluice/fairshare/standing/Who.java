package io.sluice.fairshare.standing;

import io.sluice.contracts.Association;
import io.sluice.fairshare.runs.Book;
import io.sluice.fairshare.tree.Tree;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Problem;
import jakarta.ws.rs.QueryParam;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The query parameters that choose associations. */
public class Who {
    @QueryParam("cluster")
    @Nullable
    String cluster;

    @QueryParam("account")
    @Nullable
    String account;

    @QueryParam("user")
    @Nullable
    String user;

    /** The places of those that the caller sees: of the user, and at or below the account. */
    IntStream members(Book book, Scope scope) {
        Tree tree = book.tree();
        boolean[] inside = new boolean[tree.size()];
        for (int member = 0; member < inside.length; member++) {
            inside[member] = account == null
                    || inside[tree.parent(member)]
                    || tree.get(member).account().equals(account);
        }
        return IntStream.range(0, tree.size())
                .filter(member -> inside[member]
                        && (user == null || user.equals(tree.get(member).user()))
                        && sees(book, scope, member));
    }

    /** A user's associations: the caller's own, unless another user is named. Throws a {@link Problem} if there is no such user to name. */
    IntStream ofUser(Book book, Scope scope, Scopes scopes) {
        if (user == null) {
            user = scopes.slurmUser().orElseThrow(() -> Problem.badRequest("say which 'user'"));
        }
        return members(book, scope).filter(book.tree()::isUser);
    }

    Problem nobody() {
        return Problem.notFound("no association" + (user == null ? "" : " of " + user)
                + (account == null ? "" : " in " + account) + " is known, or this login may not see it");
    }

    static boolean sees(Book book, Scope scope, int member) {
        Association one = book.tree().get(member);
        return scope.sees(book.cluster(), one.account(), one.user());
    }
}
