package io.sluice.fairshare.standing;

import static java.util.Objects.requireNonNull;

import io.quarkus.security.Authenticated;
import io.sluice.fairshare.runs.Book;
import io.sluice.fairshare.runs.Books;
import io.sluice.fairshare.tree.Standings;
import io.sluice.kit.access.Scope;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Moments;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.site.Site;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/fairshare")
@Authenticated
public class SeriesResource {
    private static final int STEPS = 60;
    private static final long USUAL_SECONDS = 30 * 86_400L;

    /** One association at one moment. Under Fair Tree an account has a level and no factor. */
    public record SharePoint(
            String cluster,
            String account,
            @Nullable String user,
            @Nullable String partition,
            Instant at,
            long rawUsage,
            @Nullable Double levelFs,
            @Nullable Double fairShare) {
        static SharePoint of(String cluster, Standings standings, int member, long moment) {
            Share share = Share.of(cluster, standings, member, 0, Share.Slurms.UNKNOWN);
            return new SharePoint(
                    cluster,
                    share.account(),
                    share.user(),
                    share.partition(),
                    Instant.ofEpochSecond(moment),
                    share.rawUsage(),
                    share.levelFs(),
                    share.fairShare());
        }
    }

    public record SeriesTotal(int associations) {}

    /**
     * When each association first has the factor.
     *
     * @param recoveries in the order of the rows
     */
    public record ForecastTotal(double target, List<Recovery> recoveries) {}

    /** The time is null if the factor is not reached within the forecast. */
    public record Recovery(
            String cluster,
            String account,
            @Nullable String partition,
            @Nullable Instant at) {}

    private final Books books;
    private final Scopes scopes;
    private final ZoneId zone;

    SeriesResource(Books books, Scopes scopes, Site site) {
        this.books = books;
        this.scopes = scopes;
        this.zone = site.timezone();
    }

    @GET
    @Path("history")
    @Operation(
            summary =
                    "A user's associations, or one account, at 61 even moments of a period: the last 30 days unless given")
    public Report<SharePoint, SeriesTotal> history(
            @BeanParam Who who, @QueryParam("from") @Nullable String from, @QueryParam("to") @Nullable String to) {
        Scope scope = scopes.forFairshare();
        long last =
                Math.min(Instant.now().getEpochSecond(), to == null ? Long.MAX_VALUE : Moments.parse("to", to, zone));
        long first = from == null ? last - USUAL_SECONDS : Moments.past("from", from, zone);
        if (first >= last) {
            throw Problem.badRequest("'to' must be later than 'from'");
        }
        long[] moments = Moments.between(first, last, STEPS);
        List<SharePoint> rows = new ArrayList<>();
        for (String cluster : books.names(who.cluster)) {
            rows.addAll(books.read(cluster, book -> {
                boolean isAccount = who.user == null && who.account != null;
                int[] members = (isAccount
                                ? who.members(book, scope)
                                        .filter(member ->
                                                member == book.tree().place(requireNonNull(who.account), "", ""))
                                : who.ofUser(book, scope, scopes))
                        .toArray();
                return members.length == 0
                        ? List.<SharePoint>of()
                        : points(book, members, moments, book.usage(book.decay(), moments));
            }));
        }
        if (rows.isEmpty()) {
            throw who.nobody();
        }
        return new Report<>(rows, new SeriesTotal(rows.size() / moments.length));
    }

    @GET
    @Path("forecast")
    @Operation(
            summary =
                    "How a user's factor recovers if their running jobs go on to their limits, they start no others, and everybody else goes on as lately")
    public Report<SharePoint, ForecastTotal> forecast(
            @BeanParam Who who,
            @Parameter(description = "The factor to reach: 0.5 unless given") @QueryParam("target") @Nullable
                    String target) {
        Scope scope = scopes.forFairshare();
        if (target != null && !target.matches("1(\\.0*)?|0?\\.\\d{1,9}")) {
            throw Problem.badRequest("'target' must be a factor from 0 to 1, such as 0.5");
        }
        double goal = target == null ? 0.5 : Double.parseDouble(target);
        List<SharePoint> rows = new ArrayList<>();
        List<Recovery> recoveries = new ArrayList<>();
        for (String cluster : books.names(who.cluster)) {
            books.read(cluster, book -> {
                int[] members = who.ofUser(book, scope, scopes).toArray();
                if (members.length > 0) {
                    Forecast forecast = new Forecast(book, requireNonNull(who.user));
                    long[] moments = Moments.between(book.now(), forecast.horizon(), STEPS);
                    List<SharePoint> points = points(book, members, moments, forecast.usage(moments));
                    for (int i = 0; i < members.length; i++) {
                        List<SharePoint> own = points.subList(i * moments.length, (i + 1) * moments.length);
                        recoveries.add(new Recovery(
                                cluster,
                                own.get(0).account(),
                                own.get(0).partition(),
                                own.stream()
                                        .filter(point -> requireNonNull(point.fairShare()) >= goal)
                                        .map(SharePoint::at)
                                        .findFirst()
                                        .orElse(null)));
                    }
                    rows.addAll(points);
                }
                return members;
            });
        }
        if (rows.isEmpty()) {
            throw who.nobody();
        }
        return new Report<>(rows, new ForecastTotal(goal, recoveries));
    }

    /** Association by association. */
    private static List<SharePoint> points(Book book, int[] members, long[] moments, List<double[]> usage) {
        SharePoint[] points = new SharePoint[members.length * moments.length];
        IntStream.range(0, moments.length).parallel().forEach(i -> {
            Standings standings = book.standings(usage.get(i));
            for (int j = 0; j < members.length; j++) {
                points[j * moments.length + i] = SharePoint.of(book.cluster(), standings, members[j], moments[i]);
            }
        });
        return List.of(points);
    }
}
