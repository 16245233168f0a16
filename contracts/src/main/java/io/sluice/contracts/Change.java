package io.sluice.contracts;

import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One change to a cluster. It is to a job, to an account or, with a user, to all of that user's associations in it.
 *
 * @param account for a default account, the new one
 * @param from the value that it replaces: a parent, shares, QOS or a default account. Null if any will do, as the association is new or its value was not known
 * @param to likewise; empty for a kind that has no value
 * @param newDefault the default QOS or default account that replaces one which it takes away; otherwise empty
 */
public record Change(
        Kind kind, String account, String user, @Nullable String from, String to, String newDefault) {
    /** sacctmgr takes these for a list, a key or a quotation, and an empty name for every name. */
    public static final Pattern NAME = Pattern.compile("[^\\s,='\"\\p{C}+\\[\\]-][^,='\"\\p{C}\\[\\]]{0,254}");

    /** The id of a whole array or heterogeneous job would cancel its other parts too. */
    public static final Pattern JOB = Pattern.compile("\\d{1,12}(_\\d{1,9})?");

    /** The GrpJobs of an account whose jobs are held. */
    public static final String HELD = "0";

    /** What a site can allow. */
    public enum Permission {
        ACCOUNTS,
        SHARES,
        QOS,
        DEFAULT_ACCOUNTS,
        REMOVALS,
        CANCELLATIONS,
        BUDGETS;

        public String label() {
            return Labels.of(this);
        }
    }

    public enum Kind {
        ADD_ACCOUNT(Permission.ACCOUNTS),
        MOVE_ACCOUNT(Permission.ACCOUNTS),
        ADD_USER(Permission.ACCOUNTS),
        SET_SHARES(Permission.SHARES),
        SET_QOS(Permission.QOS),
        /** Makes way for a list that lacks the default. Its {@code to} is that list. */
        INHERIT_DEFAULT_QOS(Permission.QOS),
        SET_DEFAULT_ACCOUNT(Permission.DEFAULT_ACCOUNTS),
        REMOVE_USER(Permission.REMOVALS),
        REMOVE_ACCOUNT(Permission.REMOVALS),
        /** Of the job {@code to}, if its run that began at the second {@code from} still goes on. */
        CANCEL_JOB(Permission.CANCELLATIONS),
        /** Sets the account's GrpJobs to 0, which holds new jobs and spares running ones. Its {@code from} is empty for no limit. */
        HOLD_JOBS(Permission.BUDGETS),
        /** Gives the account back the GrpJobs that a hold replaced, as {@code to}; empty for no limit. */
        RELEASE_JOBS(Permission.BUDGETS);

        public final Permission permission;

        Kind(Permission permission) {
            this.permission = permission;
        }
    }

    /** Throws {@link IllegalArgumentException} with the cause. */
    public Change {
        if (Stream.of(kind, account, user, to, newDefault).anyMatch(Objects::isNull)) {
            throw new IllegalArgumentException("a change needs kind, account, user, to and newDefault");
        }
        if (kind != Kind.CANCEL_JOB) {
            requireName(account);
        }
        boolean needsUser = kind == Kind.CANCEL_JOB
                || kind == Kind.ADD_USER
                || kind == Kind.REMOVE_USER
                || kind == Kind.SET_DEFAULT_ACCOUNT;
        if (needsUser || !user.isEmpty()) {
            requireName(user);
        }
        if (!needsUser && !user.isEmpty() && kind != Kind.SET_SHARES && kind.permission != Permission.QOS) {
            throw new IllegalArgumentException(kind + " takes no user");
        }
        switch (kind) {
            case ADD_ACCOUNT, MOVE_ACCOUNT, SET_DEFAULT_ACCOUNT -> requireName(to);
            case SET_QOS, INHERIT_DEFAULT_QOS -> Stream.of(to.split(",", -1)).forEach(Change::requireName);
            case SET_SHARES -> shares(to);
            case CANCEL_JOB -> {
                if (!JOB.matcher(to).matches() || from == null) {
                    throw new IllegalArgumentException("a cancellation needs one job or task, and its start");
                }
            }
            case RELEASE_JOBS -> {
                if (!to.matches("\\d{0,10}")) {
                    throw new IllegalArgumentException("GrpJobs is a whole number");
                }
            }
            default -> {}
        }
        if (!newDefault.isEmpty()) {
            requireName(newDefault);
        }
    }

    /** One that replaces any value, and takes no default away. */
    public static Change of(Kind kind, String account, String user, String to) {
        return new Change(kind, account, user, null, to, "");
    }

    /** Null for "parent". Throws {@link IllegalArgumentException} if the text is neither that nor a number. */
    public static @Nullable Long shares(String text) {
        if (text.equals(Association.PARENT)) {
            return null;
        }
        if (!text.matches("0|[1-9]\\d{0,8}")) {
            throw new IllegalArgumentException(
                    "shares are 'parent', or a whole number below a billion, in digits alone");
        }
        return Long.valueOf(text);
    }

    /** What it is a change to, in words. */
    public String subject() {
        if (kind == Kind.CANCEL_JOB) {
            return "job " + to + " of " + user;
        }
        return user.isEmpty()
                ? "account " + account
                : "user " + user + (kind == Kind.SET_DEFAULT_ACCOUNT ? "" : " in " + account);
    }

    public boolean removes() {
        return kind.permission == Permission.REMOVALS;
    }

    private static void requireName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("'" + name + "' is no name that sacctmgr can be given");
        }
    }
}
