package io.sluice.rules;

import org.jspecify.annotations.Nullable;

/**
 * What is wrong. Text that there is none of is empty.
 *
 * @param advice the line for the script, or the action, that mends it
 * @param since the second from which it has held; zero if that is when it is first found
 * @param at the second of its evidence; zero if that is the present
 * @param spareSeconds if not null, it stands only while the job's earlier runs took at most so long in all
 */
public record Finding(
        String evidence,
        String advice,
        Waste waste,
        long since,
        long at,
        boolean urgent,
        About about,
        @Nullable Long spareSeconds)
        implements Verdict {

    /**
     * What the thing that was judged does not tell by itself.
     *
     * @param part tells it from the rule's other findings on the same thing
     * @param place the nodes, for a finding on a run
     * @param detail more evidence, which no shared channel gets
     */
    public record About(String part, String place, String user, String account, String detail) {
        public static final About NOTHING = new About("", "", "", "", "");

        public static About user(String user) {
            return new About(user, "", user, "", "");
        }

        public static About place(String place) {
            return new About("", place, "", "", "");
        }

        public About with(String more) {
            return new About(part, place, user, account, more);
        }
    }

    public static Finding of(String evidence, String advice) {
        return new Finding(evidence, advice, Waste.NONE, 0, 0, false, About.NOTHING, null);
    }

    public Finding wasting(Waste other) {
        return new Finding(evidence, advice, other, since, at, urgent, about, spareSeconds);
    }

    public Finding since(long second) {
        return new Finding(evidence, advice, waste, second, at, urgent, about, spareSeconds);
    }

    public Finding at(long second) {
        return new Finding(evidence, advice, waste, since, second, urgent, about, spareSeconds);
    }

    public Finding urgentIf(boolean is) {
        return new Finding(evidence, advice, waste, since, at, is, about, spareSeconds);
    }

    public Finding about(About other) {
        return new Finding(evidence, advice, waste, since, at, urgent, other, spareSeconds);
    }

    public Finding unlessEarlierRunsExceed(long seconds) {
        return new Finding(evidence, advice, waste, since, at, urgent, about, seconds);
    }
}
