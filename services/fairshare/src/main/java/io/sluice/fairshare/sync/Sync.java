package io.sluice.fairshare.sync;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.AccountBook;
import io.sluice.contracts.Association;
import io.sluice.contracts.Change;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The changes that make one subtree of a cluster what a {@link Roster} says. */
public final class Sync {
    private static final int MAX_DEPTH = 50;

    /** A sheet that lacks more than one in so many of today's members may be cut off. */
    private static final int MEMBERS_FOR_EACH_LEAVER = 3;

    /**
     * What else is known of the cluster.
     *
     * @param qos empty if they are not known
     * @param coordinators by account
     */
    public record Known(Set<String> qos, Map<String, ? extends Collection<String>> coordinators) {}

    private static final int NAMES_IN_A_NOTE = 10;

    private final Roster roster;
    private final AccountBook accounts;
    private final String under;
    private final Set<String> managed;
    private final Set<String> placed = new LinkedHashSet<>();
    private final Map<String, List<String>> groupsOf = new LinkedHashMap<>();
    private final Map<String, String> spellings = new HashMap<>();
    private final List<Change> changes = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final QosKeeper qos;

    /**
     * Makes the changes in the book. Throws {@link IllegalArgumentException} with the cause if the sheet does not fit the cluster.
     *
     * @param mayShrink whether to plan removals however many they are
     */
    public Sync(Roster roster, AccountBook accounts, String under, Known known, boolean mayShrink) {
        this.qos = new QosKeeper(accounts, changes);
        this.roster = roster;
        this.accounts = accounts;
        this.under = under;
        this.managed = new LinkedHashSet<>(accounts.subtree(under));
        if (managed.isEmpty()) {
            throw new IllegalArgumentException("there is no account " + under
                    + " to put the groups under, as of the last poll; add it with sacctmgr");
        }
        requireKnown(known.qos());
        long members = managed.stream()
                .mapToLong(account -> accounts.members(account).size())
                .sum();
        accounts.associations().forEach(one -> spellings.put(one.user().toLowerCase(Locale.ROOT), one.user()));
        placed.add(under);
        roster.groups().keySet().forEach(group -> place(group, 0));
        // From the top down, as a QOS is inherited.
        accounts.subtree(under).stream()
                .filter(roster.groups()::containsKey)
                .forEach(group -> setTerms(group, Map.of("", group(group).terms())));
        setDefaults(addMembers());
        roster.groups().forEach((name, group) -> setTerms(name, group.members()));
        if (roster.listsMembers()) {
            remove(members, mayShrink, known);
        }
    }

    public List<Change> changes() {
        return changes;
    }

    public List<String> notes() {
        return notes;
    }

    private void requireKnown(Set<String> knownQos) {
        roster.groups().values().stream()
                .flatMap(group -> Stream.concat(Stream.of(group.terms()), group.members().values().stream()))
                .flatMap(terms -> terms.qos() == null
                        ? Stream.empty()
                        : Stream.of(terms.qos().split(",")))
                .filter(name -> !knownQos.isEmpty() && !knownQos.contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new IllegalArgumentException(
                            "the cluster has no QOS " + name + ", only " + String.join(", ", knownQos));
                });
    }

    /** A group without a parent stays where it is or, if it is new, comes right under the top. */
    private void place(String group, int depth) {
        if (placed.contains(group)) {
            return;
        }
        if (accounts.has(group) && !managed.contains(group)) {
            throw new IllegalArgumentException(
                    "the account " + group + " lies outside " + under + ", which is all that the sheet may change");
        }
        if (!accounts.has(group) && !roster.groups().containsKey(group)) {
            throw new IllegalArgumentException("the parent " + group + " is no group of the sheet, and no account");
        }
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException(
                    "the parents of " + group + " form a circle, or more than " + MAX_DEPTH + " levels");
        }
        String told = roster.groups().containsKey(group) ? group(group).parent() : null;
        String parent = requireNonNullElse(told, accounts.has(group) ? accounts.parent(group) : under);
        place(parent, depth + 1);
        if (accounts.has(group)) {
            qos.move(group, parent);
        } else {
            ensure(Change.Kind.ADD_ACCOUNT, group, "", parent);
        }
        placed.add(group);
    }

    /** Returns, for each user who joins a group, the first that they join. */
    private Map<String, String> addMembers() {
        Map<String, String> joined = new HashMap<>();
        roster.groups().forEach((name, group) -> {
            for (String listed : group.members().keySet()) {
                groupsOf.computeIfAbsent(spelling(listed), user -> new ArrayList<>())
                        .add(name);
                if (ensure(Change.Kind.ADD_USER, name, spelling(listed), "")) {
                    joined.putIfAbsent(spelling(listed), name);
                }
            }
        });
        return joined;
    }

    /** Somebody who joins no group keeps their default, which may lie in another sheet's subtree. */
    private void setDefaults(Map<String, String> joined) {
        groupsOf.forEach((user, groups) -> {
            boolean chargesAGroup =
                    accounts.defaultAccount(user).filter(groups::contains).isPresent();
            String wanted = roster.defaults()
                    .getOrDefault(user.toLowerCase(Locale.ROOT), chargesAGroup ? null : joined.get(user));
            if (wanted != null) {
                ensure(Change.Kind.SET_DEFAULT_ACCOUNT, wanted, user, wanted);
            }
        });
    }

    private void remove(long members, boolean mayShrink, Known known) {
        List<Map.Entry<String, String>> leavers = managed.stream()
                .flatMap(account -> accounts.members(account).stream().map(user -> Map.entry(account, user)))
                .filter(one -> !isListed(one.getKey(), one.getValue()))
                // Slurm keeps a default association for as long as the user has another.
                .sorted(Comparator.comparing(one -> accounts.defaultAccount(one.getValue())
                        .filter(one.getKey()::equals)
                        .isPresent()))
                .toList();
        long unlisted = leavers.stream()
                .filter(one -> !groupsOf.containsKey(one.getValue()))
                .count();
        if (!mayShrink && unlisted * MEMBERS_FOR_EACH_LEAVER > members) {
            notes.add("the sheet lacks " + unlisted + " of today's " + members
                    + " members, so it may be cut off, and nobody is removed; if it is whole, plan with --shrink");
            return;
        }
        if (!mayShrink && !roster.endsWhole()) {
            notes.add(
                    "the sheet's last row has no line end, so it may be cut off, and nobody is removed; if it is whole, add one or plan with --shrink");
            return;
        }
        Set<String> outsideCoordinators = known.coordinators().entrySet().stream()
                .filter(one -> !managed.contains(one.getKey()))
                .flatMap(one -> one.getValue().stream())
                .collect(Collectors.toSet());
        List<String> deleted = new ArrayList<>();
        Map<String, String> elsewhere = new HashMap<>();
        accounts.associations().stream()
                .filter(one ->
                        one.isUser() && (!managed.contains(one.account()) || isListed(one.account(), one.user())))
                .forEach(one -> elsewhere.putIfAbsent(one.user(), one.account()));
        for (Map.Entry<String, String> one : leavers) {
            String user = one.getValue();
            if (accounts.memberships(user) == 1 && outsideCoordinators.contains(user)) {
                notes.add(user + " stays in " + one.getKey()
                        + ", as Slurm would delete a user who coordinates an account outside " + under);
                continue;
            }
            if (accounts.memberships(user) == 1) {
                deleted.add(user);
            }
            boolean losesDefault =
                    accounts.defaultAccount(user).filter(one.getKey()::equals).isPresent();
            String other = groupsOf.getOrDefault(user, List.of(elsewhere.getOrDefault(user, "")))
                    .get(0);
            accounts.ensure(Change.Kind.REMOVE_USER, one.getKey(), user, "", losesDefault ? other : "")
                    .ifPresent(changes::add);
        }
        if (!deleted.isEmpty()) {
            notes.add(
                    "Slurm deletes a user who has no account left on any cluster, with their admin level. Left with none here: "
                            + String.join(", ", deleted.subList(0, Math.min(NAMES_IN_A_NOTE, deleted.size())))
                            + (deleted.size() > NAMES_IN_A_NOTE
                                    ? " and " + (deleted.size() - NAMES_IN_A_NOTE) + " more"
                                    : ""));
        }
        List<String> deepestFirst = new ArrayList<>(accounts.subtree(under));
        Collections.reverse(deepestFirst);
        for (String account : deepestFirst) {
            if (!placed.contains(account)
                    && accounts.members(account).isEmpty()
                    && accounts.subtree(account).size() == 1) {
                ensure(Change.Kind.REMOVE_ACCOUNT, account, "", "");
            }
        }
    }

    private boolean isListed(String account, String user) {
        return groupsOf.getOrDefault(user, List.of()).contains(account)
                || (account.equals(Association.ROOT) && user.equals(Association.ROOT));
    }

    /** By user, or for the account under the empty name. */
    private void setTerms(String account, Map<String, Roster.Terms> byUser) {
        byValue(byUser, Roster.Terms::shares)
                .forEach(one -> ensure(Change.Kind.SET_SHARES, account, one.getKey(), one.getValue()));
        byValue(byUser, Roster.Terms::qos).forEach(one -> qos.setList(account, one.getKey(), one.getValue()));
    }

    /** Users with the same value come together, so that they share a command. */
    private List<Map.Entry<String, String>> byValue(
            Map<String, Roster.Terms> byUser, Function<Roster.Terms, @Nullable String> value) {
        return byUser.entrySet().stream()
                .flatMap(one -> Stream.ofNullable(value.apply(one.getValue()))
                        .map(text -> Map.entry(spelling(one.getKey()), text)))
                .sorted(Map.Entry.comparingByValue())
                .toList();
    }

    private boolean ensure(Change.Kind kind, String account, String user, String to) {
        return accounts.ensure(kind, account, user, to).map(changes::add).isPresent();
    }

    /** A site can have Slurm keep the case of users' names. */
    private String spelling(String user) {
        return spellings.getOrDefault(user, user);
    }

    private Roster.Group group(String name) {
        return requireNonNull(roster.groups().get(name));
    }
}
