package io.sluice.billing.terms;

import io.quarkus.runtime.Startup;
import io.sluice.contracts.Terms;
import io.sluice.contracts.Topic;
import io.sluice.kit.Kit;
import io.sluice.kit.Loops;
import io.sluice.kit.access.Scopes;
import io.sluice.kit.cluster.Tariffs;
import io.sluice.kit.db.Sql;
import io.sluice.kit.messaging.Broker;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** What finance has set. The database is the record; every service, this one too, prices by the copy on {@link Topic#TERMS}. */
@Startup
@Singleton
public class Books {
    /** The work of one who holds the books. */
    public record Session(Sql sql, Kit.Service service, String actor) {
        public void audit(String action, String subject, String detail) {
            service.audit(sql, actor, action, subject, detail);
            announce(sql);
        }
    }

    private final Kit.Service service;
    private final Broker broker;
    private final Tariffs tariffs;
    private final Scopes scopes;

    Books(Kit kit, Broker broker, Tariffs tariffs, Scopes scopes, Loops loops) {
        this.service = kit.service("billing");
        this.broker = broker;
        this.tariffs = tariffs;
        this.scopes = scopes;
        loops.start(
                "Publishing the terms",
                Duration.ofSeconds(10),
                () -> service.database().run(this::publish));
    }

    public <T> T read(Function<Sql, T> query) {
        return service.database().snapshot(query);
    }

    /** One transaction in the caller's name, during which nobody else changes terms or closes a month. */
    public <T> T hold(Function<Session, T> work) {
        T result = service.database().transaction(sql -> {
            publish(sql);
            return work.apply(new Session(sql, service, scopes.login()));
        });
        service.database().run(this::publish);
        return result;
    }

    /** Likewise, for a change after which a draft could be wrong. */
    public void change(Consumer<Session> work) {
        hold(session -> {
            work.accept(session);
            session.sql().execute("update billing.closing set state = 'OUT_OF_DATE' where state <> 'ISSUED'");
            return true;
        });
    }

    /** Keeps the rates of the days before its end. */
    public static void fix(Sql sql, Terms.Fixed fixed) {
        List<Terms.Fixed> all = terms(sql).fixed();
        Terms.Fixed last = all.isEmpty() ? null : all.getLast();
        if (last != null && last.card().equals(fixed.card()) && last.weights().equals(fixed.weights())) {
            sql.execute("delete from billing.fixed where until = ?", last.until());
        }
        sql.execute(
                "insert into billing.fixed values (?, ?::jsonb) on conflict do nothing",
                fixed.until(),
                Json.write(fixed));
    }

    /** A note if a change from this day on alters months that are closed. */
    static List<String> reopens(Terms terms, int fromDay) {
        return terms.fixed().stream().anyMatch(fixed -> fixed.until() > fromDay)
                ? List.of(
                        "this reaches into months that are closed; what it changes there will be adjustments on the next invoices")
                : List.of();
    }

    private void publish(Sql sql) {
        sql.execute("select pg_advisory_xact_lock(hashtext('billing.books'))");
        Terms terms = terms(sql);
        tariffs.catchUp();
        if (!terms.equals(tariffs.terms())) {
            Broker.await(broker.put(Topic.TERMS, Terms.KEY, terms));
            tariffs.catchUp();
            announce(sql);
        }
    }

    /** A term can change any amount. */
    private static void announce(Sql sql) {
        sql.announce(
                "charges",
                "rate-cards",
                "accounts",
                "payers",
                "periods",
                "invoices",
                "statements",
                "credits",
                "budgets");
    }

    private static Terms terms(Sql sql) {
        SortedMap<Integer, String> cards = new TreeMap<>();
        sql.stream(
                "select from_day, yaml from billing.card",
                row -> Map.entry(row.getInt(1), row.getString(2)),
                card -> cards.put(card.getKey(), card.getValue()));
        return new Terms(
                cards,
                sql.list(
                        "select body from billing.fixed order by until",
                        row -> Json.read(row.getString(1), Terms.Fixed.class)),
                sql.list(
                        "select account, field, from_day, value from billing.account_term order by account, from_day, field",
                        row -> new Terms.OfAccount(
                                row.getString(1),
                                Terms.Field.valueOf(row.getString(2)),
                                row.getInt(3),
                                row.getString(4))),
                Issuer.read(sql)
                        .map(Issuer::invoiceFrom)
                        .map(day -> (int) day.toEpochDay())
                        .orElse(null));
    }
}
