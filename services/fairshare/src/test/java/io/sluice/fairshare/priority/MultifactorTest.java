package io.sluice.fairshare.priority;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Partition;
import io.sluice.contracts.Qos;
import io.sluice.contracts.Run;
import io.sluice.contracts.Tres;
import io.sluice.fairshare.Sample;
import io.sluice.fairshare.tree.Algorithm;
import io.sluice.fairshare.tree.Tree;
import io.sluice.formats.Drafts;
import io.sluice.formats.NodeDraft;
import io.sluice.formats.RunDraft;
import io.sluice.formats.scontrol.Configuration;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tests with the lab compare with sprio. These are the settings that it does not have. */
class MultifactorTest {
    private static final long NOW = 1_800_000_000;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PriorityWeightAge=1000 PriorityMaxAge=4:00:00                         | 243
            PriorityWeightAge=1000 PriorityMaxAge=30                              | 993
            PriorityWeightJobSize=1000                                            | 368
            PriorityWeightJobSize=1000 PriorityFavorSmall=YES                     | 618
            PriorityWeightJobSize=1000 PriorityFlags=SMALL_RELATIVE_TO_TIME       | 43
            PriorityWeightQOS=1000                                                | 93
            PriorityWeightQOS=3 PriorityWeightPartition=2 PriorityFlags=NO_NORMAL_ALL | 33
            PriorityWeightTRES=CPU=100,Mem=1024G                                  | 18
            PriorityWeightFairshare=1                                             | 1
            PriorityWeightQOS=4000000000 PriorityFlags=NO_NORMAL_QOS              | 4294967295
            """)
    void eachSettingCounts(String settings, long priority) {
        assertThat(priority(settings, null)).isEqualTo(priority);
    }

    @ParameterizedTest
    @CsvSource({"90, 88", "38, 38", "51, 52"})
    void slurmsOwnPriorityTellsWhichFlagsItPrintedAsAll(long slurms, long priority) {
        assertThat(priority("PriorityWeightQOS=5 PriorityWeightPartition=9 PriorityFlags=NO_NORMAL_ALL", slurms))
                .isEqualTo(priority);
    }

    private static long priority(String settings, Long slurms) {
        RunDraft run = Drafts.completed("c", 1, NOW, NOW);
        run.partition = "p";
        run.qos = "low";
        run.requested = Tres.parse("cpu=4,node=1");
        run.timeLimitSeconds = 600L;
        run.waiting = new Run.Waiting("", slurms, null, NOW - 3600, 7);
        NodeDraft node = new NodeDraft();
        node.name = "n";
        node.cpus = 8;
        Multifactor multifactor = new Multifactor(
                Configuration.ofListing(settings.replace(' ', '\n'))
                        .toFact("c", ZoneOffset.UTC)
                        .priority(),
                Sample.standings(new Tree(Sample.associations()), Algorithm.FAIR_TREE, Map.of()),
                Map.of(
                        "p",
                        new Partition(
                                "",
                                2,
                                16,
                                Partition.Allotment.NONE,
                                new Partition.Precedence(5, 1, Tres.parse("cpu=16")))),
                Map.of("low", new Qos(BigDecimal.ONE, 10), "high", new Qos(BigDecimal.ONE, 100)),
                Collections.nCopies(2, node.toNode("c")));

        multifactor.fitTo(List.of(run.toRun()), NOW);
        return multifactor.terms(run.toRun(), run.waiting, "p", NOW).priority();
    }
}
