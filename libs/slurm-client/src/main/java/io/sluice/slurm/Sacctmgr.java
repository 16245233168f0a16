package io.sluice.slurm;

import io.sluice.contracts.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The commands that make changes to a cluster: sacctmgr's, and scancel. Neighbours that differ only in a name share one. */
public final class Sacctmgr {
    private static final int MAX_NAMES = 100;
    private static final String NAMES = "name=";

    /** One command, and the changes that it is for. */
    public record Step(List<String> words, List<Change> changes) {
        /** As a line for the shell. */
        public String line() {
            return words.stream()
                    .map(word -> word.matches("[\\w=,.@/-]+") ? word : "'" + word + "'")
                    .collect(Collectors.joining(" "));
        }
    }

    private record Draft(List<String> words, List<Change> changes, List<String> names) {}

    private Sacctmgr() {}

    public static List<Step> steps(String cluster, List<Change> changes) {
        List<Draft> drafts = new ArrayList<>();
        for (Change change : changes) {
            if (change.kind() == Change.Kind.REMOVE_USER && !change.newDefault().isEmpty()) {
                add(
                        drafts,
                        cluster,
                        Change.of(
                                Change.Kind.SET_DEFAULT_ACCOUNT,
                                change.newDefault(),
                                change.user(),
                                change.newDefault()));
            }
            add(drafts, cluster, change);
        }
        return drafts.stream()
                .map(draft -> new Step(
                        draft.words().stream()
                                .map(word -> word.equals(NAMES) ? NAMES + String.join(",", draft.names()) : word)
                                .toList(),
                        draft.changes()))
                .toList();
    }

    private static void add(List<Draft> drafts, String cluster, Change change) {
        List<String> words = words("cluster=" + cluster, change);
        Draft last = drafts.isEmpty() ? null : drafts.getLast();
        if (last == null
                || !last.words().equals(words)
                || last.names().size() == MAX_NAMES
                || change.kind() == Change.Kind.REMOVE_ACCOUNT
                || change.kind() == Change.Kind.MOVE_ACCOUNT) {
            last = new Draft(words, new ArrayList<>(), new ArrayList<>());
            drafts.add(last);
        }
        last.changes().add(change);
        last.names().add(change.user().isEmpty() ? change.account() : change.user());
    }

    private static List<String> words(String cluster, Change change) {

        List<String> which = change.user().isEmpty()
                ? List.of("account", "where", NAMES, cluster)
                : List.of("user", "where", NAMES, "account=" + change.account(), cluster);
        Stream<List<String>> parts = switch (change.kind()) {
            case ADD_ACCOUNT -> Stream.of(List.of("add", "account", NAMES, "parent=" + change.to(), cluster));
            case ADD_USER -> Stream.of(List.of("add", "user", NAMES, "account=" + change.account(), cluster));
            case MOVE_ACCOUNT -> Stream.of(List.of("modify"), which, List.of("set", "parent=" + change.to()));
            case SET_SHARES -> Stream.of(List.of("modify"), which, List.of("set", "fairshare=" + change.to()));
            case SET_QOS ->
                Stream.of(
                        List.of("modify"),
                        which,
                        List.of("set", "qos=" + change.to()),
                        change.newDefault().isEmpty() ? List.of() : List.of("defaultqos=" + change.newDefault()));
            case INHERIT_DEFAULT_QOS -> Stream.of(List.of("modify"), which, List.of("set", "defaultqos=-1"));
            case SET_DEFAULT_ACCOUNT ->
                Stream.of(List.of("modify", "user", "where", NAMES, cluster, "set", "defaultaccount=" + change.to()));
            case REMOVE_USER, REMOVE_ACCOUNT -> Stream.of(List.of("delete"), which);
            case HOLD_JOBS -> Stream.of(List.of("modify"), which, List.of("set", "grpjobs=" + Change.HELD));
            case RELEASE_JOBS ->
                Stream.of(
                        List.of("modify"),
                        which,
                        List.of("set", "grpjobs=" + (change.to().isEmpty() ? "-1" : change.to())));
            case CANCEL_JOB -> Stream.of(List.of("--state=RUNNING", "--user=" + change.user(), change.to()));
        };
        Stream<String> program =
                change.kind() == Change.Kind.CANCEL_JOB ? Stream.of("scancel") : Stream.of("sacctmgr", "-i");
        return Stream.concat(program, parts.flatMap(List::stream)).toList();
    }
}
