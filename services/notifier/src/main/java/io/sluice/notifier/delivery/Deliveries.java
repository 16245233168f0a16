package io.sluice.notifier.delivery;

import io.sluice.kit.Kit;
import io.sluice.kit.Loops;
import io.sluice.kit.db.Database;
import io.sluice.notifier.silences.Silences;
import io.sluice.site.Notifications.Target;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a {@link Sender} for each target, so that one that is dead holds up no other. */
@Singleton
public class Deliveries {
    private final Database database;
    private final List<Target> targets;
    private final List<Sender> senders;

    Deliveries(Site site, Kit kit, Courier courier, Silences silences, Loops loops) {
        this.database = kit.service("notifier").database();
        this.targets = Stream.concat(
                        site.notifier().targets().stream(),
                        Stream.of(site.notifier().people()))
                .toList();
        this.senders = targets.stream()
                .map(target -> new Sender(target, site.timezone(), database, courier, silences, loops))
                .toList();
    }

    public void wake() {
        senders.forEach(Sender::wake);
    }

    /** Those of the site's file, and then the people. */
    List<Target> targets() {
        return targets;
    }

    /** In the same order. */
    public List<TargetTable.State> states() {
        return database.snapshot(
                sql -> senders.stream().map(sender -> sender.state(sql)).toList());
    }

    /** How many alerts each target is owed, by its name. */
    public Map<String, Long> owed() {
        Map<String, Long> counts = database.snapshot(DeliveryTable::counts);
        return targets.stream()
                .collect(Collectors.toMap(Target::name, target -> counts.getOrDefault(target.name(), 0L)));
    }
}
