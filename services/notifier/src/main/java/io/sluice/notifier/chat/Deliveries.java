package io.sluice.notifier.chat;

import io.sluice.contracts.Alert;
import io.sluice.kit.Loops;
import io.sluice.notifier.Store;
import io.sluice.site.Site;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jspecify.annotations.Nullable;

/** Sends queued messages in order. One is removed only after the chat service has taken it, so it arrives at least once. */
@Singleton
public class Deliveries {
    private final Store store;
    private final @Nullable Discord discord;
    private final Loops.Loop sender;

    Deliveries(Site site, Store store, Loops loops) {
        this.store = store;
        this.discord = site.notifier().discordWebhook() == null
                ? null
                : new Discord(site.notifier().discordWebhook());
        this.sender = loops.start("Sending to Discord", Duration.ofSeconds(30), this::sendAll);
    }

    /** Without a webhook nothing is queued, so that setting one later brings no flood. */
    public Uni<Void> queue(Mutiny.Session session, Alert alert) {
        if (discord == null) {
            return Uni.createFrom().voidItem();
        }
        Delivery delivery = new Delivery();
        delivery.content = Discord.message(alert);
        return session.persist(delivery);
    }

    public void wake() {
        sender.wake();
    }

    public long waiting() {
        return store.transaction(session -> session.createSelectionQuery("select count(*) from Delivery", Long.class)
                .getSingleResult());
    }

    public Optional<String> failure() {
        return sender.failure();
    }

    private void sendAll() throws IOException, InterruptedException {
        while (discord != null) {
            List<Delivery> next = store.transaction(
                    session -> session.createSelectionQuery("from Delivery order by id", Delivery.class)
                            .setMaxResults(1)
                            .getResultList());
            if (next.isEmpty()) {
                return;
            }
            discord.send(next.get(0).content);
            store.transaction(session -> session.createMutationQuery("delete from Delivery where id = :id")
                    .setParameter("id", next.get(0).id)
                    .executeUpdate());
        }
    }
}
