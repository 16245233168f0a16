package io.sluice.kit.cluster;

import io.sluice.contracts.Association;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which account lies below which, on one cluster. */
public final class AccountTree {
    static final AccountTree EMPTY = new AccountTree(List.of());

    private final Map<String, String> parents = new HashMap<>();
    private final Map<String, List<String>> children = new HashMap<>();

    public AccountTree(List<Association> associations) {
        for (Association association : associations) {
            if (!association.parent().isEmpty()) {
                parents.put(association.account(), association.parent());
                children.computeIfAbsent(association.parent(), name -> new ArrayList<>())
                        .add(association.account());
            }
        }
    }

    public Optional<String> parent(String account) {
        return Optional.ofNullable(parents.get(account));
    }

    public boolean has(String account) {
        return parents.containsKey(account) || children.containsKey(account);
    }

    /** The account, its parent, and so on up to root. */
    public Set<String> withAllAbove(String account) {
        Set<String> path = new LinkedHashSet<>();
        String next = account;
        while (next != null && path.add(next)) {
            next = parents.get(next);
        }
        return path;
    }

    public Set<String> withAllBelow(Set<String> accounts) {
        Set<String> found = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(accounts);
        while (!open.isEmpty()) {
            String account = open.pop();
            if (found.add(account)) {
                open.addAll(children.getOrDefault(account, List.of()));
            }
        }
        return found;
    }
}
