package io.sluice.policy.rules;

import io.sluice.contracts.Run;
import io.sluice.site.Site;
import java.util.List;
import java.util.Optional;

/** A rule that judges a run. Implement it as a record of its settings: when they change, history is judged anew. */
public interface Rule {
    /**
     * What is wrong with a run. None of it names a person or a job.
     *
     * @param advice what mends it
     */
    record Finding(String evidence, String advice) {}

    static List<Rule> of(Site site) {
        return site.longTimeLimit().enabled() ? List.of(new LongTimeLimit(site.longTimeLimit())) : List.of();
    }

    String name();

    /** The title of its alerts. */
    String title();

    Optional<Finding> judge(Run run);
}
