package io.sluice.notifier.outages;

import static java.util.Objects.requireNonNull;

import io.sluice.notifier.wording.Announcement;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An outage that an admin has announced. */
@Entity
@Table(schema = "notifier", name = "outage")
class Outage {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    @Nullable
    Long id;

    String cluster = "";
    String text = "";
    String author = "";
    Instant announced = Instant.EPOCH;
    Instant starts = Instant.EPOCH;

    @Nullable
    Instant expectedEnd;

    @Nullable
    Instant ended;

    Announcement announcement() {
        return new Announcement(requireNonNull(id), cluster, text, announced, starts, expectedEnd, ended);
    }
}
