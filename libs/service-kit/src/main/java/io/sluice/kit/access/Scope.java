package io.sluice.kit.access;

import io.sluice.kit.cluster.Accounts;
import io.sluice.kit.db.Where;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whose runs a caller may see. Every list and total is made through one; only {@link Scopes} makes them. */
public final class Scope {
    static final Scope EVERYTHING = new Scope(true, null, Accounts.NONE);

    private final boolean everything;
    private final @Nullable String user;
    private final Accounts accounts;

    Scope(boolean everything, @Nullable String user, Accounts accounts) {
        this.everything = everything;
        this.user = user;
        this.accounts = accounts;
    }

    /** Whether the caller sees everybody's runs in the account. */
    public boolean covers(String cluster, String account) {
        return everything || accounts.contains(cluster, account);
    }

    public boolean sees(String cluster, String account, String owner) {
        return covers(cluster, account) || owner.equals(user);
    }

    /** The same as {@link #sees}, on the columns {@code cluster}, {@code account} and {@code user_name}. */
    public Where where() {
        if (everything) {
            return new Where();
        }
        if (user == null) {
            return new Where().and(Accounts.SQL, accounts.sqlValues());
        }
        return new Where()
                .and(
                        "user_name = ? or " + Accounts.SQL,
                        Stream.concat(Stream.of(user), Arrays.stream(accounts.sqlValues()))
                                .toArray());
    }
}
