package io.sluice.contracts;

import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that finance has set and that a charge depends on. Days are counted from 1970-01-01.
 *
 * @param cards as YAML, by the day on which each takes effect
 * @param fixed in the order of their ends
 * @param invoiceFrom the first day that is invoiced; null until that is set
 */
public record Terms(
        SortedMap<Integer, String> cards,
        List<Fixed> fixed,
        List<OfAccount> accounts,
        @Nullable Integer invoiceFrom) {
    public static final String KEY = "terms";
    public static final Terms NONE = new Terms(new TreeMap<>(), List.of(), List.of(), null);

    /** What the site's file and Slurm said when the months before a day were closed. A later change to either leaves those months alone. */
    public record Fixed(int until, String card, List<PartitionWeights> weights) {}

    /** TRESBillingWeights, and the PriorityFlags by which they combine. */
    public record PartitionWeights(String cluster, String partition, String text, SortedSet<String> flags) {}

    public enum Field {
        PARENT,
        CLASS,
        PAYER,
        COST_CENTRE,
        GRANT
    }

    /** One field of an account, on every cluster, from a day on. With an empty value it inherits, or has the parent that Slurm tells. */
    public record OfAccount(String account, Field field, int from, String value) {
        /** As a payer: none, whoever pays for the accounts above. */
        public static final String NO_PAYER = "none";
    }
}
