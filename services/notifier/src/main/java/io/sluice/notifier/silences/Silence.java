package io.sluice.notifier.silences;

import io.sluice.contracts.Alert;
import io.sluice.formats.grammar.HostList;
import io.sluice.notifier.wording.Announcement;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Holds back the alerts that match all its parts, for a while. An empty part matches any. */
@Entity
@Table(schema = "notifier", name = "silence")
class Silence {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    @Nullable
    Long id;

    String kind = "";
    String cluster = "";

    /** A host list. */
    String places = "";

    String person = "";
    Instant starts = Instant.EPOCH;
    Instant ends = Instant.EPOCH;
    String author = "";
    String reason = "";

    /** An outage is announced also on a cluster that is silenced for it. */
    Predicate<Alert> matcher() {
        Set<String> all = Set.copyOf(HostList.expand(places));
        return alert -> (kind.isEmpty() ? !alert.kind().equals(Announcement.KIND) : kind.equals(alert.kind()))
                && (cluster.isEmpty() || cluster.equals(alert.cluster()))
                && (all.isEmpty() || all.contains(alert.words().place()))
                && (person.isEmpty() || person.equals(alert.whose().user()));
    }
}
