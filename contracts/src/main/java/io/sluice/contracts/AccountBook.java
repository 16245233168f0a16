package io.sluice.contracts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A cluster's associations and default accounts, on which {@link Change}s are tried. For one thread. */
public final class AccountBook {
    private static final class Entry {
        Association account;
        final SortedSet<String> children = new TreeSet<>();
        final SortedMap<String, List<Association>> members = new TreeMap<>();

        Entry(Association account) {
            this.account = account;
        }
    }

    private final Map<String, Entry> accounts = new LinkedHashMap<>();
    private final Map<String, String> defaults;
    private final Map<String, Integer> memberships = new HashMap<>();

    public AccountBook(List<Association> associations, Map<String, String> defaultAccounts) {
        this.defaults = new HashMap<>(defaultAccounts);
        associations.stream().filter(one -> !one.isUser()).forEach(one -> accounts.put(one.account(), new Entry(one)));
        associations.forEach(this::link);
        accounts.values()
                .forEach(entry -> entry.members.keySet().forEach(user -> memberships.merge(user, 1, Integer::sum)));
    }

    /** From one cluster's facts; empty if its associations are not among them. */
    public static Optional<AccountBook> of(List<ClusterFact> facts) {
        Map<String, String> defaults = new HashMap<>();
        List<Association> associations = new ArrayList<>();
        for (ClusterFact fact : facts) {
            if (fact instanceof ClusterFact.Associations tree) {
                associations.addAll(tree.associations());
            } else if (fact instanceof ClusterFact.DefaultAccounts accounts) {
                defaults.putAll(accounts.byUser());
            }
        }
        return associations.isEmpty() ? Optional.empty() : Optional.of(new AccountBook(associations, defaults));
    }

    public boolean has(String account) {
        return accounts.containsKey(account);
    }

    public Set<String> members(String account) {
        return has(account) ? Collections.unmodifiableSet(entry(account).members.keySet()) : Set.of();
    }

    public String parent(String account) {
        return entry(account).account.parent();
    }

    public Optional<String> defaultAccount(String user) {
        return Optional.ofNullable(defaults.get(user));
    }

    /** Of an account, or of a user in it, who can have one for each partition. */
    public List<Association> associations(String account, String user) {
        return user.isEmpty() ? List.of(entry(account).account) : List.copyOf(membership(account, user));
    }

    /** In how many accounts the user is. */
    public int memberships(String user) {
        return memberships.getOrDefault(user, 0);
    }

    /** The account and all below it, each before its children. */
    public List<String> subtree(String top) {
        List<String> found = new ArrayList<>(has(top) ? List.of(top) : List.of());
        for (int i = 0; i < found.size(); i++) {
            entry(found.get(i)).children.stream()
                    .filter(child -> !child.equals(top))
                    .forEach(found::add);
        }
        return found;
    }

    public List<Association> associations() {
        List<Association> all = new ArrayList<>();
        for (Entry entry : accounts.values()) {
            all.add(entry.account);
            entry.members.values().forEach(all::addAll);
        }
        return all;
    }

    /** Makes the change that gives this, unless it is so already. */
    public Optional<Change> ensure(Change.Kind kind, String account, String user, String to) {
        return ensure(kind, account, user, to, "");
    }

    public Optional<Change> ensure(Change.Kind kind, String account, String user, String to, String newDefault) {
        Change change = new Change(kind, account, user, valueOf(Change.of(kind, account, user, to)), to, newDefault);
        return make(change) ? Optional.of(change) : Optional.empty();
    }

    /** Makes a plan's changes, and returns those that were not made already. Throws {@link IllegalArgumentException} with the cause if one no longer fits. */
    public List<Change> due(String under, List<Change> changes) {
        Set<String> outside = new HashSet<>(accounts.keySet());
        subtree(under).forEach(outside::remove);
        List<Change> due = new ArrayList<>();
        for (Change change : changes) {
            boolean hasParent = change.kind() == Change.Kind.ADD_ACCOUNT || change.kind() == Change.Kind.MOVE_ACCOUNT;
            if (outside.contains(change.account()) || (hasParent && outside.contains(change.to()))) {
                throw new IllegalArgumentException(change.subject() + " would lie outside " + under);
            }
            if (make(change)) {
                due.add(change);
            }
        }
        return due;
    }

    /** False if it has been made already. Throws {@link IllegalArgumentException} with the cause if it no longer fits. */
    public boolean make(Change change) {
        if (isMade(change)) {
            return false;
        }
        String account = change.account();
        String user = change.user();
        String value = valueOf(change);
        if (change.from() != null && value != null && !change.from().equals(value)) {
            throw new IllegalArgumentException(
                    change.subject() + " has '" + value + "' where '" + change.from() + "' was expected");
        }
        switch (change.kind()) {
            case ADD_ACCOUNT -> addAccount(account, change.to());
            case MOVE_ACCOUNT -> move(account, change.to());
            case ADD_USER -> {
                link(Association.ofUser(account, user, 1L).withQos(null, defaultQos(account, "")));
                memberships.merge(user, 1, Integer::sum);
            }
            case INHERIT_DEFAULT_QOS ->
                edit(
                        account,
                        user,
                        one -> one.withQos(one.qos(), defaultQos(user.isEmpty() ? parent(account) : account, "")));
            case SET_SHARES -> edit(account, user, one -> one.withShares(Change.shares(change.to())));
            case SET_QOS -> {
                String usual = change.newDefault().isEmpty() ? defaultQos(account, user) : change.newDefault();
                if (user.isEmpty()) {
                    inherit(account, defaultQos(account, ""), usual);
                }
                edit(account, user, one -> one.withQos(change.to(), usual));
            }
            case SET_DEFAULT_ACCOUNT -> setDefault(user, account);
            case REMOVE_USER -> removeUser(account, user, change.newDefault());
            case REMOVE_ACCOUNT -> removeAccount(account);
            case CANCEL_JOB, HOLD_JOBS, RELEASE_JOBS ->
                throw new IllegalArgumentException(Labels.of(change.kind()) + " is no change to the tree of accounts");
        }
        return true;
    }

    public boolean isMade(Change change) {
        return switch (change.kind()) {
            case ADD_ACCOUNT ->
                has(change.account()) && parent(change.account()).equals(change.to());
            case ADD_USER -> members(change.account()).contains(change.user());
            case REMOVE_USER -> !members(change.account()).contains(change.user());
            case REMOVE_ACCOUNT -> !has(change.account());
            case INHERIT_DEFAULT_QOS ->
                associations(change.account(), change.user()).stream()
                        .allMatch(one -> one.allowsItsDefault(change.to()));
            case SET_QOS ->
                change.to().equals(valueOf(change))
                        && (change.newDefault().isEmpty()
                                || change.newDefault().equals(joined(change, Association::defaultQos)));
            default -> change.to().equals(valueOf(change));
        };
    }

    /** What the change would replace; null if that is nothing, or not known. */
    private @Nullable String valueOf(Change change) {
        return switch (change.kind()) {
            case MOVE_ACCOUNT -> parent(change.account());
            case SET_SHARES -> joined(change, Association::sharesText);
            case SET_QOS -> joined(change, Association::qos);
            case SET_DEFAULT_ACCOUNT -> defaults.get(change.user());
            default -> null;
        };
    }

    /** A user's associations for several partitions can differ. */
    private @Nullable String joined(Change change, Function<Association, @Nullable String> value) {
        List<Association> own = associations(change.account(), change.user());
        return own.stream().map(value).anyMatch(Objects::isNull)
                ? null
                : own.stream().map(value).distinct().collect(Collectors.joining(" / "));
    }

    private String defaultQos(String account, String user) {
        return associations(account, user).get(0).defaultQos();
    }

    private void link(Association one) {
        Entry above = accounts.get(one.isUser() ? one.account() : one.parent());
        if (above != null && one.isUser()) {
            above.members
                    .computeIfAbsent(one.user(), user -> new ArrayList<>(1))
                    .add(one);
        } else if (above != null) {
            above.children.add(one.account());
        }
    }

    private void addAccount(String account, String parent) {
        if (has(account)) {
            throw new IllegalArgumentException("the account " + account + " exists, under " + parent(account));
        }
        entry(parent).children.add(account);
        accounts.put(
                account, new Entry(Association.ofAccount(account, parent, 1L).withQos(null, defaultQos(parent, ""))));
    }

    private void move(String account, String parent) {
        if (subtree(account).contains(parent)) {
            throw new IllegalArgumentException(account + " cannot lie under itself");
        }
        entry(parent).children.add(account);
        entry(parent(account)).children.remove(account);
        inherit(account, defaultQos(parent(account), ""), defaultQos(parent, ""));
        edit(account, "", one -> one.withParent(parent));
    }

    private void removeUser(String account, String user, String newDefault) {
        String usual = defaults.get(user);
        boolean fits = newDefault.isEmpty()
                ? !account.equals(usual) || memberships(user) == 1
                : usual == null || usual.equals(account) || usual.equals(newDefault);
        if (!fits) {
            throw new IllegalArgumentException(
                    "the accounts of " + user + " have changed, whose default is now " + usual);
        }
        if (!newDefault.isEmpty()) {
            setDefault(user, newDefault);
        }
        entry(account).members.remove(user);
        memberships.merge(user, -1, Integer::sum);
    }

    private void removeAccount(String account) {
        if (!entry(account).children.isEmpty() || !members(account).isEmpty()) {
            throw new IllegalArgumentException("the account " + account + " is not empty");
        }
        entry(parent(account)).children.remove(account);
        accounts.remove(account);
    }

    private void setDefault(String user, String account) {
        membership(account, user);
        defaults.put(user, account);
    }

    /** Slurm does not tell whether a QOS is inherited, so what a change above does to it is not known. A default is taken to be. */
    private void inherit(String top, String oldDefault, String newDefault) {
        UnaryOperator<Association> inherited =
                one -> one.withQos(null, one.defaultQos().equals(oldDefault) ? newDefault : one.defaultQos());
        for (String account : subtree(top)) {
            edit(account, "", inherited);
            entry(account).members.values().forEach(own -> own.replaceAll(inherited));
        }
    }

    private void edit(String account, String user, UnaryOperator<Association> edit) {
        if (user.isEmpty()) {
            entry(account).account = edit.apply(entry(account).account);
        } else {
            membership(account, user).replaceAll(edit);
        }
    }

    private List<Association> membership(String account, String user) {
        List<Association> own = entry(account).members.get(user);
        if (own == null) {
            throw new IllegalArgumentException(user + " is not in the account " + account);
        }
        return own;
    }

    private Entry entry(String account) {
        Entry entry = accounts.get(account);
        if (entry == null) {
            throw new IllegalArgumentException("there is no account " + account);
        }
        return entry;
    }
}
