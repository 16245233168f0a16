package io.sluice.contracts;

import com.fasterxml.jackson.annotation.JsonFormat;

/**
 * Something that people should hear of. All text is plain. Text that there is none of is empty.
 *
 * @param id the same for every record about one occurrence
 * @param kind such as stranded-gpus, or a rule's name
 * @param cluster empty for what belongs to none, as storage
 * @param at when it opened, rose or resolved, in seconds since 1970
 * @param shared whether it is a matter for the whole cluster, and so for its channel; its words then name no person
 * @param page where it is shown, as a path and query under the site's address
 */
public record Alert(
        String id,
        String kind,
        String cluster,
        Severity severity,
        State state,
        long at,
        boolean shared,
        Words words,
        Whose whose,
        String page) {

    /** It can rise while an alert is open, and never falls. */
    public enum Severity {
        INFO,
        WARNING,
        URGENT
    }

    public enum State {
        OPEN,
        RESOLVED,
        /** Over by the time that it is told, so nothing resolves it. */
        ONCE
    }

    /**
     * What a message says.
     *
     * @param heading for many alerts of the kind at once, such as "Nodes down or drained"
     * @param place the node or file system, by which it is listed among those
     * @param title of this one alone
     * @param text what happened or, once resolved, how it ended
     */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record Words(String heading, String place, String title, String text, String cost, String advice) {}

    /**
     * What only the admins and this user may read.
     *
     * @param detail more of what happened, which can name people
     */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record Whose(String user, String account, String job, String detail) {
        public static final Whose NOBODY = new Whose("", "", "", "");
    }
}
