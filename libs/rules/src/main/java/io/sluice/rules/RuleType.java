package io.sluice.rules;

import java.time.Duration;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is true of a rule whatever its settings.
 *
 * @param grace how long a finding must hold before it is a violation, unless the site says otherwise; null if it is one at once
 * @param urgentAfter how long a violation lasts before it is urgent, unless the site says otherwise; zero for never
 * @param lacksUntilSeen what it lacks while it has had nothing to judge; empty if it then lacks nothing
 */
public record RuleType(
        String name,
        String title,
        Function<Settings, Rule> reader,
        Set<Trait> traits,
        @Nullable Duration grace,
        Duration urgentAfter,
        String lacksUntilSeen) {

    public enum Trait {
        /** It is off until a site sets it. */
        HOUSE,
        /** A matter for the cluster's channel, so its evidence names no person and no job. */
        SHARED,
        /** Only the next job can do better, so a person hears of it once a day, and not when it resolves. */
        DAILY,
        /** Of the rules with one of these three, only the first that finds something counts, so no waste counts twice. */
        OF_GPUS,
        OF_CPUS,
        OF_MEMORY;

        private static final Set<Trait> RESOURCES = EnumSet.of(OF_GPUS, OF_CPUS, OF_MEMORY);
    }

    public static RuleType of(String name, String title, Function<Settings, Rule> reader, Trait... traits) {
        return new RuleType(name, title, reader, Set.of(traits), null, Duration.ZERO, "");
    }

    public RuleType after(Duration held) {
        return new RuleType(name, title, reader, traits, held, urgentAfter, lacksUntilSeen);
    }

    public RuleType urgentAfter(Duration lasted) {
        return new RuleType(name, title, reader, traits, grace, lasted, lacksUntilSeen);
    }

    public RuleType needing(String source) {
        return new RuleType(name, title, reader, traits, grace, urgentAfter, source);
    }

    /** The one that it is about, of those that several rules are. */
    public Optional<Trait> resource() {
        return Trait.RESOURCES.stream().filter(traits::contains).findFirst();
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }
}
