package io.sluice.billing.terms;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.sluice.contracts.Labels;
import io.sluice.contracts.Role;
import io.sluice.contracts.Terms;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.api.Filter;
import io.sluice.kit.api.Parameters;
import io.sluice.kit.api.Problem;
import io.sluice.kit.api.Report;
import io.sluice.kit.api.Shown;
import io.sluice.kit.cluster.Clusters;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Sql;
import io.sluice.pricing.Lineage;
import io.sluice.pricing.Prices;
import io.sluice.site.AccountClass;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/accounts")
@RolesAllowed({Role.ADMIN, Role.FINANCE})
public class AccountsResource {
    private static final String INHERIT = "inherit";

    /**
     * What holds for an account, set for it or inherited.
     *
     * @param cluster null for an account that no cluster's tree has
     * @param from null for all time before
     */
    public record AccountRow(
            String account,
            @Nullable String cluster,
            @Nullable LocalDate from,
            @Nullable String parent,
            @JsonProperty("class") String accountClass,
            @Nullable String payer,
            @Nullable String costCentre,
            @Nullable String grant) {}

    public record AccountsTotal(int rows) {}

    /** Each of these is set if it is given. With the word 'inherit', that of the account above holds. */
    public static class Fields {
        @Parameter(description = "In place of Slurm's, until Slurm next moves the account. For admins")
        @QueryParam("parent")
        @Nullable
        String parent;

        @Parameter(description = "internal, funded or external")
        @QueryParam("class")
        @Nullable
        String accountClass;

        @Parameter(description = "A payer's id, or none")
        @QueryParam("payer")
        @Nullable
        String payer;

        @QueryParam("cost-centre")
        @Nullable
        String costCentre;

        @QueryParam("grant")
        @Nullable
        String grant;

        Map<Terms.Field, String> given() {
            Map<Terms.Field, String> given = new EnumMap<>(Terms.Field.class);
            BiConsumer<Terms.Field, @Nullable String> note = (field, value) -> {
                if (value != null) {
                    String text = Parameters.required(Labels.of(field), value);
                    boolean isName = field != Terms.Field.COST_CENTRE && field != Terms.Field.GRANT;
                    given.put(
                            field, text.equalsIgnoreCase(INHERIT) ? "" : isName ? text.toLowerCase(Locale.ROOT) : text);
                }
            };
            note.accept(Terms.Field.PARENT, parent);
            note.accept(Terms.Field.CLASS, accountClass);
            note.accept(Terms.Field.PAYER, payer);
            note.accept(Terms.Field.COST_CENTRE, costCentre);
            note.accept(Terms.Field.GRANT, grant);
            return given;
        }
    }

    private final Books books;
    private final Tariffs tariffs;
    private final Clusters clusters;
    private final Scopes scopes;

    AccountsResource(Books books, Tariffs tariffs, Clusters clusters, Scopes scopes) {
        this.books = books;
        this.tariffs = tariffs;
        this.clusters = clusters;
        this.scopes = scopes;
    }

    @GET
    @Operation(
            summary =
                    "The parent, class and payer over time of one account, or of all that have moved or have anything set")
    public Report<AccountRow, AccountsTotal> accounts(@QueryParam("account") @Nullable String account) {
        Prices prices = tariffs.prices();
        Stream<String> names = account != null
                ? Stream.of(account.toLowerCase(Locale.ROOT))
                : Stream.concat(
                        tariffs.terms().accounts().stream().map(Terms.OfAccount::account),
                        clusters.names().stream().flatMap(cluster -> prices.lineage().moved(cluster).stream()));
        NavigableSet<Integer> days = prices.changeDays();
        days.add(Integer.MIN_VALUE);
        List<AccountRow> rows = names.distinct()
                .sorted()
                .flatMap(name -> clustersOf(name).stream()
                        .flatMap(cluster -> history(prices.lineage(), cluster, name, days).stream()))
                .toList();
        return new Report<>(rows, new AccountsTotal(rows.size()));
    }

    @POST
    @Path("{account}")
    @Operation(
            summary =
                    "Set an account's parent, class, payer, cost centre or grant from a day on. Those below it inherit all but the first")
    public Report<AccountRow, AccountsTotal> setAccount(
            @PathParam("account") String name, @QueryParam("from") @Nullable String from, @BeanParam Fields fields) {
        String account = Parameters.required("account", name).toLowerCase(Locale.ROOT);
        LocalDate date = Filter.date("from", Parameters.required("from", from));
        int day = (int) date.toEpochDay();
        Map<Terms.Field, String> given = fields.given();
        if (given.isEmpty()) {
            throw Problem.badRequest("give at least one of parent, class, payer, cost-centre and grant");
        }
        if (given.containsKey(Terms.Field.PAYER)
                && !List.of("", given.get(Terms.Field.PAYER)).contains(own(account, Terms.Field.PAYER, day))) {
            // They were the former payer's.
            Stream.of(Terms.Field.COST_CENTRE, Terms.Field.GRANT)
                    .filter(field -> !own(account, field, day).isEmpty())
                    .forEach(field -> given.putIfAbsent(field, ""));
        }
        books.change(session -> given.forEach((field, value) -> {
            check(session.sql(), account, field, value, day);

            session.sql()
                    .execute(
                            "insert into billing.account_term values (?, ?, ?, ?) on conflict (account, field, from_day) do update set value = excluded.value",
                            account,
                            field.name(),
                            day,
                            value);
            session.audit(
                    "account-set",
                    account,
                    Labels.of(field) + " from " + date + ": " + worded(own(account, field, day)) + " -> "
                            + worded(value));
        }));
        List<String> notes = new ArrayList<>(Books.reopens(tariffs.terms(), day));
        Stream.of(account, given.getOrDefault(Terms.Field.PARENT, ""))
                .filter(one -> !one.isEmpty() && tariffs.clustersOf(one).isEmpty())
                .forEach(one ->
                        notes.add("no cluster's tree is known to have an account " + one + "; check its spelling"));
        return accounts(account).noting(notes);
    }

    @DELETE
    @Path("{account}")
    @Operation(summary = "Take back all that was set for an account from one day, so that what held before holds on")
    public Report<AccountRow, AccountsTotal> unsetAccount(
            @PathParam("account") String name, @QueryParam("from") @Nullable String from) {
        String account = Parameters.required("account", name).toLowerCase(Locale.ROOT);
        LocalDate date = Filter.date("from", Parameters.required("from", from));
        int day = (int) date.toEpochDay();
        books.change(session -> {
            List<Terms.OfAccount> set = tariffs.terms().accounts().stream()
                    .filter(one -> one.account().equals(account) && one.from() == day)
                    .toList();
            if (set.isEmpty()) {
                throw Problem.notFound("nothing is set for " + account + " from " + date);
            }
            for (Terms.OfAccount one : set) {
                check(session.sql(), account, one.field(), "", day);
                session.audit(
                        "account-unset",
                        account,
                        Labels.of(one.field()) + " from " + date + ": " + worded(one.value()));
            }
            session.sql().execute("delete from billing.account_term where account = ? and from_day = ?", account, day);
        });
        return accounts(account).noting(Books.reopens(tariffs.terms(), day));
    }

    /** What is set for the account itself on a day; empty if it inherits. */
    private String own(String account, Terms.Field field, int day) {
        return tariffs.lineage().value(account, field, day);
    }

    private void check(Sql sql, String account, Terms.Field field, String value, int day) {
        if (field == Terms.Field.PARENT && !scopes.isAdmin()) {
            throw Problem.forbidden("only an admin sets a parent, as it decides who sees the account's totals");
        }
        if (value.isEmpty()) {
            return;
        }
        if (field == Terms.Field.CLASS) {
            Parameters.of(AccountClass.KIND, "class", value);
        }
        if (field == Terms.Field.PAYER
                && !value.equals(Terms.OfAccount.NO_PAYER)
                && !Payer.all(sql).containsKey(value)) {
            throw Problem.badRequest("there is no payer '" + value + "'; add it with 'sluice payers set'");
        }
        if (field == Terms.Field.PARENT
                && clustersOf(value).stream()
                        .anyMatch(cluster ->
                                tariffs.lineage().path(cluster, value, day).contains(account))) {
            throw Problem.badRequest(account + " cannot lie under itself");
        }
    }

    private List<String> clustersOf(String account) {
        List<String> having = tariffs.clustersOf(account);
        return having.isEmpty() ? List.of("") : having;
    }

    private static List<AccountRow> history(Lineage lineage, String cluster, String account, Set<Integer> days) {
        List<AccountRow> rows = new ArrayList<>();
        List<Object> last = List.of();
        for (int day : days) {
            String parent = lineage.path(cluster, account, day).stream()
                    .skip(1)
                    .findFirst()
                    .orElse("");
            AccountClass accountClass = lineage.accountClass(cluster, account, day);
            Lineage.BillTo to = lineage.billTo(cluster, account, day).orElse(new Lineage.BillTo("", "", ""));
            if (!last.equals(List.of(parent, accountClass, to))) {
                rows.add(new AccountRow(
                        account,
                        Shown.text(cluster),
                        day == Integer.MIN_VALUE ? null : LocalDate.ofEpochDay(day),
                        Shown.text(parent),
                        Labels.of(accountClass),
                        Shown.text(to.payer()),
                        Shown.text(to.costCentre()),
                        Shown.text(to.grant())));
            }
            last = List.of(parent, accountClass, to);
        }
        return rows;
    }

    private static String worded(String value) {
        return value.isEmpty() ? INHERIT : value;
    }
}
