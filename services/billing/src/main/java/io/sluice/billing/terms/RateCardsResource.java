package io.sluice.billing.terms;

import io.quarkus.security.Authenticated;
import io.sluice.billing.charges.StoredBytes;
import io.sluice.contracts.Role;
import io.sluice.contracts.Terms;
import io.sluice.kit.api.Announces;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.pricing.Cards;
import io.sluice.site.RateCard;
import io.sluice.site.RateCardFile;
import io.sluice.site.Site;
import io.sluice.site.SiteException;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/rate-cards")
@RolesAllowed({Role.ADMIN, Role.FINANCE})
public class RateCardsResource {
    private static final int MAX_BYTES = 256 << 10;
    private static final int MAX_CARDS = 500;

    /**
     * A card, and the days on which it holds.
     *
     * @param from null for all time before
     * @param source dated, site-file, or fixed for what the site's file had when these months were closed
     * @param card all of it, as YAML
     */
    public record CardRow(
            @Nullable LocalDate from,
            @Nullable LocalDate to,
            String source,
            @Nullable BigDecimal pricePerUnit,
            @Nullable String currency,
            @Nullable BigDecimal vatPercent,
            int rates,
            String card) {}

    public record CardsTotal(int cards) {}

    private final Books books;
    private final Tariffs tariffs;
    private final Clusters clusters;
    private final Site site;
    private final Preview preview;
    private final StoredBytes stored;

    RateCardsResource(Books books, Tariffs tariffs, Clusters clusters, Site site, Preview preview, StoredBytes stored) {
        this.books = books;
        this.tariffs = tariffs;
        this.clusters = clusters;
        this.site = site;
        this.preview = preview;
        this.stored = stored;
    }

    @GET
    @Authenticated
    @Operation(summary = "The rate cards, in the order of their dates")
    public Report<CardRow, CardsTotal> rateCards() {
        Terms terms = tariffs.terms();
        NavigableMap<Integer, RateCard> cards = tariffs.prices(terms).cards().byFirstDay();
        List<CardRow> rows = new ArrayList<>();
        cards.forEach((from, card) -> {
            Integer to = cards.higherKey(from);
            Site.Price price = card.price();
            rows.add(new CardRow(
                    from == Integer.MIN_VALUE ? null : LocalDate.ofEpochDay(from),
                    to == null ? null : LocalDate.ofEpochDay(to),
                    terms.cards().containsKey(from)
                            ? "dated"
                            : terms.fixed().stream().anyMatch(fixed -> fixed.until() > from) ? "fixed" : "site-file",
                    price == null ? null : price.perUnit(),
                    price == null ? null : price.currency().getCurrencyCode(),
                    card.vatPercent(),
                    card.rates().size(),
                    RateCardFile.write(card)));
        });
        return new Report<>(rows, new CardsTotal(rows.size()));
    }

    @POST
    @Path("{from}")
    @Consumes(MediaType.WILDCARD)
    @Operation(
            summary =
                    "Add the card of the body, in YAML, from a day on. A key that it lacks stays as it is on that day")
    public Report<CardRow, CardsTotal> addCard(@PathParam("from") String from, InputStream body) {
        LocalDate date = Filter.date("from", from);
        int day = (int) date.toEpochDay();
        byte[] file = bytes(body);
        books.change(session -> {
            if (tariffs.terms().cards().size() >= MAX_CARDS) {
                throw Problem.conflict("rate cards are limited to " + MAX_CARDS);
            }
            String yaml = RateCardFile.write(card(file, day));
            session.sql()
                    .execute(
                            "insert into billing.card values (?, ?) on conflict (from_day) do update set yaml = excluded.yaml",
                            day,
                            yaml);
            session.audit("rate-card-set", date.toString(), yaml);
        });
        Cards cards = tariffs.prices().cards();
        stored.refresh(cards, day);
        return rateCards()
                .noting(Stream.concat(Books.reopens(tariffs.terms(), day).stream(), strangers(cards.on(day)))
                        .toList());
    }

    @DELETE
    @Path("{from}")
    @Operation(summary = "Remove the card of this date, so that the one before it holds on")
    public Report<CardRow, CardsTotal> removeCard(@PathParam("from") String from) {
        LocalDate date = Filter.date("from", from);
        books.change(session -> session.audit(
                "rate-card-removed",
                date.toString(),
                session
                        .sql()
                        .list(
                                "delete from billing.card where from_day = ? returning yaml",
                                row -> row.getString(1),
                                date.toEpochDay())
                        .stream()
                        .findFirst()
                        .orElseThrow(() -> Problem.notFound("no card takes effect on " + date))));
        return rateCards().noting(Books.reopens(tariffs.terms(), (int) date.toEpochDay()));
    }

    @POST
    @Announces({})
    @Path("preview")
    @Consumes(MediaType.WILDCARD)
    @Operation(
            summary =
                    "What the card of the body would have cost each account, beside what was charged. Nothing changes")
    public Report<Preview.Comparison, Preview.Comparison> previewCard(
            @Parameter(description = "Default: the start of last year") @QueryParam("from") @Nullable String from,
            @Parameter(description = "Default: a year later") @QueryParam("to") @Nullable String to,
            InputStream body) {
        LocalDate first = from == null
                ? LocalDate.now(site.timezone()).minusYears(1).withDayOfYear(1)
                : Filter.date("from", from);
        LocalDate end = Filter.end(first, to == null ? first.plusYears(1) : Filter.date("to", to));
        RateCard card = card(bytes(body), tariffs.today());
        return preview.of(card, (int) first.toEpochDay(), (int) end.toEpochDay())
                .noting(strangers(card).toList());
    }

    private RateCard card(byte[] file, int day) {
        Cards cards = tariffs.prices().cards();
        RateCard card;
        try {
            // What is stored must read back.
            card = RateCardFile.read(
                    RateCardFile.write(RateCardFile.read(new ByteArrayInputStream(file), cards.on(day))));
        } catch (SiteException e) {
            throw Problem.badRequest(String.valueOf(e.getMessage()));
        }
        Currency usual = cards.currency();
        if (usual != null && card.price() != null && !card.price().currency().equals(usual)) {
            throw Problem.badRequest("the card is in " + card.price().currency() + ", and this site's prices are in "
                    + usual + "; totals need one currency");
        }
        return card;
    }

    /** A misspelt name would match nothing, and leave its runs to other rates. */
    private Stream<String> strangers(RateCard card) {
        List<Terms.PartitionWeights> known = tariffs.weights();
        return Stream.concat(
                        card.rates().stream().map(line -> List.of(line.cluster(), line.partition())),
                        card.prices().stream().map(price -> List.of(price.cluster(), price.partition())))
                .distinct()
                .flatMap(place -> {
                    String cluster = place.get(0);
                    List<String> partitions = known.stream()
                            .filter(one -> cluster.isEmpty() || one.cluster().equalsIgnoreCase(cluster))
                            .map(Terms.PartitionWeights::partition)
                            .toList();
                    if (!cluster.isEmpty()
                            && site.cluster(cluster).isEmpty()
                            && clusters.names().stream().noneMatch(cluster::equalsIgnoreCase)) {
                        return Stream.of("no cluster " + cluster + " is known; check its spelling");
                    }
                    return place.get(1).isEmpty() || partitions.isEmpty() || partitions.contains(place.get(1))
                            ? Stream.empty()
                            : Stream.of(
                                    "no partition " + place.get(1) + " is known; check its spelling and letter case");
                })
                .distinct();
    }

    private static byte[] bytes(InputStream body) {
        try {
            byte[] file = body.readNBytes(MAX_BYTES + 1);
            if (file.length > MAX_BYTES) {
                throw new Problem(413, "a rate card is limited to " + (MAX_BYTES >> 10) + " KiB");
            }
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
