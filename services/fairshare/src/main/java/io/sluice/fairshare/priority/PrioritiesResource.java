package io.sluice.fairshare.priority;

import static java.util.Objects.requireNonNull;

import io.quarkus.security.Authenticated;
import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.Qos;
import io.sluice.contracts.Run;
import io.sluice.fairshare.runs.Book;
import io.sluice.fairshare.runs.Books;
import io.sluice.formats.grammar.JobLabels;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Presence;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/priorities")
@Authenticated
public class PrioritiesResource {
    /**
     * A waiting job in one of its partitions, as sprio lists it.
     *
     * @param place among the {@code of} jobs of the partition that could start, by Slurm's priority and then by submission; null for one that is held, or waits for a time or another job
     * @param priority the sum of the terms, less nice
     * @param slurmPriority as last polled; it can also hold a site factor or an admin's own number
     * @param stale whether no recent poll vouches for the row
     */
    public record PriorityRow(
            String cluster,
            String job,
            String user,
            String account,
            String partition,
            @Nullable Integer place,
            int of,
            long priority,
            @Nullable Long slurmPriority,
            double age,
            double association,
            double fairShare,
            double jobSize,
            double partitionTerm,
            double qos,
            double tres,
            long nice,
            @Nullable String reason,
            boolean stale) {}

    public record PrioritiesTotal(int jobs) {}

    private record Entry(Run run, Run.Waiting waiting, String partition, Multifactor.Terms terms) {
        /** Slurm tells one priority for a job of several partitions. */
        long priority() {
            return waiting.priority() == null
                            || (waiting.priority() > 0 && !run.partition().equals(partition))
                    ? terms.priority()
                    : waiting.priority();
        }

        boolean isInLine() {
            return priority() > 0 && !waiting.reason().matches("BeginTime|Dependency.*");
        }
    }

    private static final Comparator<Entry> AS_THEY_START = Comparator.comparing((Entry entry) -> !entry.isInLine())
            .thenComparingLong(entry -> -entry.priority())
            .thenComparingLong(entry -> entry.run().submit())
            .thenComparingLong(entry -> entry.run().jobId());

    private final Books books;
    private final Clusters clusters;
    private final Scopes scopes;

    PrioritiesResource(Books books, Clusters clusters, Scopes scopes) {
        this.books = books;
        this.clusters = clusters;
        this.scopes = scopes;
    }

    @GET
    @Operation(summary = "Each term of the waiting jobs' priorities, and their places in each partition's queue")
    public Report<PriorityRow, PrioritiesTotal> priorities(
            @QueryParam("cluster") @Nullable String cluster,
            @QueryParam("user") @Nullable String user,
            @QueryParam("partition") @Nullable String partition,
            @Parameter(description = "Such as 123 or 123_4") @QueryParam("job") @Nullable String job) {
        Scope queue = scopes.forQueue();
        Scope usage = scopes.forFairshare();
        Predicate<Entry> isWanted = entry -> {
            Run run = entry.run();
            return (user == null || user.equals(run.user()))
                    && (partition == null || partition.equals(entry.partition()))
                    && (job == null
                            || job.equals(run.job())
                            || job.equals(Long.toString(run.jobId()))
                            || run.job().startsWith(job + "_")
                            || run.job().startsWith(job + "+")
                            || JobLabels.waitsFor(run.job(), job))
                    && queue.sees(run.cluster(), run.account(), run.user())
                    && usage.sees(run.cluster(), run.account(), run.user());
        };
        List<PriorityRow> rows = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (String name : books.names(cluster)) {
            boolean stale = clusters.isStale(name);
            for (List<Entry> line : books.read(name, book -> {
                notes.addAll(book.notes());
                return byPartition(book, stale);
            })) {
                int inLine = (int) line.stream().filter(Entry::isInLine).count();
                IntStream.range(0, line.size())
                        .filter(i -> isWanted.test(line.get(i)))
                        .forEach(i -> rows.add(row(line.get(i), i < inLine ? i + 1 : null, inLine, stale)));
            }
        }
        return new Report<>(rows, new PrioritiesTotal((int) rows.stream()
                        .map(row -> List.of(row.cluster(), row.job()))
                        .distinct()
                        .count()))
                .noting(notes);
    }

    private Collection<List<Entry>> byPartition(Book book, boolean stale) {
        String name = book.cluster();
        Multifactor multifactor = new Multifactor(
                book.settings(),
                book.standingsNow(),
                clusters.partitions(name),
                clusters.fact(name, ClusterFact.QosList.class)
                        .<Map<String, Qos>>map(ClusterFact.QosList::byName)
                        .orElse(Map.of()),
                clusters.nodes(name));
        Presence presence = clusters.presence();
        List<Run> pending = book.waiting();
        multifactor.fitTo(pending, book.now());
        return pending.stream()
                .filter(run -> !presence.hasVanished(run))
                .flatMap(run -> Stream.of(run.partition().split(",")).map(partition -> {
                    Run.Waiting waiting = requireNonNull(run.waiting());
                    return new Entry(
                            run,
                            waiting,
                            partition,
                            multifactor.terms(run, waiting, partition, stale ? run.seenAt() : book.now()));
                }))
                .sorted(AS_THEY_START)
                .collect(Collectors.groupingBy(Entry::partition, TreeMap::new, Collectors.toList()))
                .values();
    }

    private static PriorityRow row(Entry entry, @Nullable Integer place, int of, boolean stale) {
        Run run = entry.run();
        Multifactor.Terms terms = entry.terms();
        DoubleUnaryOperator shown = term -> Math.rint(term * 100) / 100;
        return new PriorityRow(
                run.cluster(),
                run.job(),
                run.user(),
                run.account(),
                entry.partition(),
                place,
                of,
                terms.priority(),
                entry.waiting().priority(),
                shown.applyAsDouble(terms.age()),
                shown.applyAsDouble(terms.association()),
                shown.applyAsDouble(terms.fairShare()),
                shown.applyAsDouble(terms.jobSize()),
                shown.applyAsDouble(terms.partition()),
                shown.applyAsDouble(terms.qos()),
                shown.applyAsDouble(terms.tres()),
                terms.nice(),
                Shown.text(entry.waiting().reason()),
                stale);
    }
}
