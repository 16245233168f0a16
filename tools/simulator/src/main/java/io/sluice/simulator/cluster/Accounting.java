package io.sluice.simulator.cluster;

import io.sluice.contracts.AccountBook;
import io.sluice.contracts.Association;
import io.sluice.simulator.university.Account;
import io.sluice.simulator.university.Blueprint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What slurmdbd knows of accounts, which sacctmgr changes. */
public final class Accounting {
    public final AccountBook book;
    private final Map<String, Long> jobLimits = new HashMap<>();

    Accounting(Blueprint blueprint) {
        List<Association> associations = new ArrayList<>(List.of(Association.ofAccount(Association.ROOT, "", 1L)));
        Map<String, String> defaults = new HashMap<>();
        for (Account account : blueprint.accounts()) {
            associations.add(Association.ofAccount(account.name(), account.parent(), account.shares()));
            for (String user : account.members()) {
                associations.add(Association.ofUser(account.name(), user, 1L));
                defaults.putIfAbsent(user, account.name());
            }
        }
        this.book = new AccountBook(associations, defaults);
    }

    /** Its GrpJobs. */
    public Optional<Long> jobLimit(String account) {
        return Optional.ofNullable(jobLimits.get(account));
    }

    /** A negative number lifts the limit. */
    public void limitJobs(String account, long jobs) {
        if (jobs < 0) {
            jobLimits.remove(account);
        } else {
            jobLimits.put(account, jobs);
        }
    }

    /** Whether it, or an account above it, may run no job. */
    boolean isHeld(String account) {
        return jobLimits.entrySet().stream()
                .anyMatch(limit ->
                        limit.getValue() == 0 && book.subtree(limit.getKey()).contains(account));
    }
}
