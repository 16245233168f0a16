package io.sluice.fairshare.sync;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.AccountBook;
import io.sluice.contracts.Association;
import io.sluice.contracts.Change;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes what an account's members inherit without locking one out: Slurm takes no job of somebody whose default QOS is not in
 * their list. It does not tell what is inherited, so a list that equals the account's is taken to be.
 */
record QosKeeper(AccountBook accounts, List<Change> changes) {
    private static final String SLURMS_QOS = "normal";

    /** The list is in the sheet's order, and its first becomes the default if it lacks that. */
    void setList(String account, String user, String list) {
        List<String> allowed = List.of(list.split(","));
        String sorted = Association.qosList(allowed.stream());
        boolean keepsDefault = accounts.associations(account, user).stream()
                .allMatch(one -> allowed.contains(one.defaultQos().isEmpty() ? SLURMS_QOS : one.defaultQos()));
        Runnable change =
                () -> accounts.ensure(Change.Kind.SET_QOS, account, user, sorted, keepsDefault ? "" : allowed.get(0))
                        .ifPresent(changes::add);
        if (user.isEmpty() && !sorted.equals(own(account).qos())) {
            around(account, sorted, false, change);
        } else {
            change.run();
        }
    }

    void move(String account, String parent) {
        Runnable change = () ->
                accounts.ensure(Change.Kind.MOVE_ACCOUNT, account, "", parent).ifPresent(changes::add);
        String list = listOf(parent);
        if (list != null
                && !parent.equals(accounts.parent(account))
                && Objects.equals(listOf(account), listOf(accounts.parent(account)))) {
            around(account, list, true, change);
        } else {
            change.run();
        }
    }

    /** Before the change, those who would lose their default go back to the account's. After it, those with a list of their own get theirs back. */
    private void around(String account, String list, boolean withItself, Runnable change) {
        String old = listOf(account);
        List<Association> below = accounts.subtree(account).stream()
                .flatMap(name -> Stream.concat(Stream.of(""), accounts.members(name).stream())
                        .flatMap(user -> accounts.associations(name, user).stream()))
                .skip(withItself ? 0 : 1)
                .filter(one -> !one.defaultQos().isEmpty())
                .toList();
        Map<Boolean, List<Association>> follows = below.stream()
                .collect(Collectors.partitioningBy(
                        one -> one.qos() == null || one.qos().equals(old)));
        Set<List<String>> cleared = new HashSet<>();
        for (Association one : follows.getOrDefault(true, List.of())) {
            if (!one.allowsItsDefault(list) && cleared.add(List.of(one.account(), one.user()))) {
                accounts.ensure(Change.Kind.INHERIT_DEFAULT_QOS, one.account(), one.user(), list)
                        .ifPresent(changes::add);
            }
        }
        change.run();
        for (Association one : follows.getOrDefault(false, List.of())) {
            String own = requireNonNull(one.qos());
            if (one.allowsItsDefault(own)
                    && !accounts.associations(one.account(), one.user()).stream()
                            .allMatch(now -> now.allowsItsDefault(own))) {
                accounts.ensure(Change.Kind.SET_QOS, one.account(), one.user(), own, one.defaultQos())
                        .ifPresent(changes::add);
            }
        }
    }

    /** Its own, or where that is not known the nearest above. */
    private @Nullable String listOf(String account) {
        String list = own(account).qos();
        return list != null || !accounts.has(accounts.parent(account)) ? list : listOf(accounts.parent(account));
    }

    private Association own(String account) {
        return accounts.associations(account, "").get(0);
    }
}
