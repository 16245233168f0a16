package io.sluice.rules;

import io.sluice.contracts.Run;
import io.sluice.rules.citizenship.AccountCode;
import io.sluice.rules.citizenship.GpuOutsideJob;
import io.sluice.rules.citizenship.GpuPartitionWithoutGpu;
import io.sluice.rules.citizenship.GpusPerPerson;
import io.sluice.rules.citizenship.LoginProcess;
import io.sluice.rules.citizenship.NeverStarts;
import io.sluice.rules.citizenship.NoGpuType;
import io.sluice.rules.citizenship.WholeMemory;
import io.sluice.rules.health.EccErrors;
import io.sluice.rules.health.FanStopped;
import io.sluice.rules.health.GpuHot;
import io.sluice.rules.health.NodeDown;
import io.sluice.rules.health.SilentAgent;
import io.sluice.rules.health.SilentCollector;
import io.sluice.rules.storage.Environments;
import io.sluice.rules.storage.OldFiles;
import io.sluice.rules.storage.Quota;
import io.sluice.rules.waste.CpusPerGpu;
import io.sluice.rules.waste.GpuTooPowerful;
import io.sluice.rules.waste.IdleGpu;
import io.sluice.rules.waste.IdleInteractive;
import io.sluice.rules.waste.LongTimeLimit;
import io.sluice.rules.waste.LowCpuUse;
import io.sluice.rules.waste.LowGpuUse;
import io.sluice.rules.waste.MemoryPerGpu;
import io.sluice.rules.waste.NoCpuUse;
import io.sluice.rules.waste.SerialJob;
import io.sluice.rules.waste.SocketFit;
import io.sluice.rules.waste.ThinJob;
import io.sluice.rules.waste.TinyArrayTasks;
import io.sluice.rules.waste.TooMuchMemory;
import io.sluice.site.Section;
import io.sluice.site.SiteException;
import io.sluice.site.Values;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules of a site. Each has one or more entries, of which the first that covers a thing judges it. */
public final class Rulebook {
    /** Where several are about one resource, the first that finds something counts. */
    public static final List<RuleType> TYPES = List.of(
            IdleGpu.TYPE,
            GpuTooPowerful.TYPE,
            LowGpuUse.TYPE,
            IdleInteractive.TYPE,
            NoCpuUse.TYPE,
            SerialJob.TYPE,
            LowCpuUse.TYPE,
            CpusPerGpu.TYPE,
            WholeMemory.TYPE,
            MemoryPerGpu.TYPE,
            TooMuchMemory.TYPE,
            LongTimeLimit.TYPE,
            ThinJob.OF_CPUS,
            ThinJob.OF_GPUS,
            TinyArrayTasks.TYPE,
            SocketFit.TYPE,
            GpusPerPerson.TYPE,
            GpuPartitionWithoutGpu.TYPE,
            NoGpuType.TYPE,
            AccountCode.TYPE,
            NeverStarts.TYPE,
            LoginProcess.TYPE,
            GpuOutsideJob.TYPE,
            Quota.TYPE,
            OldFiles.TYPE,
            Environments.TYPE,
            NodeDown.TYPE,
            GpuHot.TYPE,
            FanStopped.TYPE,
            EccErrors.TYPE,
            SilentAgent.TYPE,
            SilentCollector.TYPE);

    /** A rule, and its entries in the site's order; none for a house rule that is not set. */
    public record Page(RuleType type, List<Entry> entries) {
        public Optional<Entry> entryFor(Run run, Surroundings surroundings) {
            return Optional.ofNullable(first(entry -> entry.covers(run, surroundings)));
        }

        /** Null if none covers the thing, or that one turns the rule off. */
        @Nullable
        Entry first(Predicate<Entry> covers) {
            for (Entry entry : entries) {
                if (covers.test(entry)) {
                    return entry.enabled ? entry : null;
                }
            }
            return null;
        }

        @Override
        public String toString() {
            return entries.toString();
        }
    }

    private final List<Page> pages;
    private final List<Page> ofRuns;

    private Rulebook(List<Page> pages) {
        this.pages = pages;
        this.ofRuns = of(Rule.OfRun.class);
    }

    /** Throws {@link SiteException} with the line and the cause. */
    public static Rulebook read(Section policy) {
        return read(policy, "", List.of());
    }

    /** With one rule turned on, and these of its settings changed. */
    public static Rulebook read(Section policy, String changed, List<Section> changes) {
        policy.only(TYPES.stream().map(RuleType::name).toArray(String[]::new));
        return new Rulebook(TYPES.stream()
                .map(type -> new Page(
                        type,
                        type.name().equals(changed)
                                ? entries(policy, type, changes, true)
                                : entries(policy, type, List.of(), false)))
                .toList());
    }

    /** Throws {@link IllegalArgumentException} with the names, if it is none of them. */
    public static RuleType type(String name) {
        return TYPES.stream()
                .filter(type -> type.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no such rule; the rules are "
                        + TYPES.stream().map(RuleType::name).collect(Collectors.joining(", "))));
    }

    public List<Page> pages() {
        return pages;
    }

    /** The pages of the rules of one kind that are on anywhere. */
    public List<Page> of(Class<? extends Rule> kind) {
        return pages.stream()
                .filter(page -> page.entries().stream().anyMatch(entry -> entry.enabled && kind.isInstance(entry.rule)))
                .toList();
    }

    /** The accounts that scopes name. */
    public Set<String> accounts() {
        return entries().flatMap(entry -> entry.accounts.stream()).collect(Collectors.toSet());
    }

    public long lookbackSeconds() {
        return entries().mapToLong(entry -> entry.rule.lookbackSeconds()).max().orElse(0);
    }

    /** Hands over each verdict on the run but for those of no concern. */
    public void judge(RunCase run, Surroundings surroundings, BiConsumer<Entry, Verdict> verdicts) {
        Predicate<Entry> covers = entry -> entry.covers(run.run, surroundings);
        Set<RuleType.Trait> wasted = EnumSet.noneOf(RuleType.Trait.class);
        for (Page page : ofRuns) {
            Entry entry = page.first(covers);
            if (entry != null
                    && (wasted.isEmpty()
                            || Collections.disjoint(wasted, page.type().traits()))) {
                Verdict verdict = ((Rule.OfRun) entry.rule).judge(run);
                if (verdict instanceof Finding) {
                    page.type().resource().ifPresent(wasted::add);
                }
                if (!verdict.equals(Verdict.NO_CONCERN)) {
                    verdicts.accept(entry, verdict);
                }
            }
        }
    }

    /** Differs exactly when verdicts on ended runs could. */
    @Override
    public String toString() {
        return ofRuns + " " + of(Rule.OfArray.class);
    }

    private Stream<Entry> entries() {
        return pages.stream().flatMap(page -> page.entries().stream());
    }

    private static List<Entry> entries(Section policy, RuleType type, List<Section> changes, boolean forced) {
        String name = type.name();
        boolean isSwitch = policy.isSwitch(name);
        boolean isOn = isSwitch ? policy.get(name, Values.SWITCH) : policy.has(name) || !type.is(RuleType.Trait.HOUSE);
        if (!isOn && !forced) {
            return List.of();
        }
        List<Section> written =
                policy.isList(name) ? policy.list(name) : List.of(isSwitch ? policy.blank(name) : policy.section(name));
        return written.stream()
                .map(section -> new Entry(
                        type,
                        new Settings(Stream.concat(changes.stream(), Stream.of(section))
                                .toList())))
                .toList();
    }
}
