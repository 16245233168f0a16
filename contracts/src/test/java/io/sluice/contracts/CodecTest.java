package io.sluice.contracts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class CodecTest {
    private static final Run RUN = new Run(
            "lab",
            67_108_900L,
            1000,
            "7_1",
            "größe 模型",
            "asha",
            "astro",
            "gpu",
            "normal",
            RunState.RUNNING,
            1001L,
            1002L,
            null,
            5,
            600L,
            "n[1-2]",
            Tres.parse("cpu=1"),
            Tres.parse("cpu=2,mem=1G"),
            false,
            Run.Source.CONTROLLER,
            1010,
            new Run.Waiting("Priority", 9L, null, 5L, -3),
            new Extras(
                    Tres.parse("gres/gpu=1"),
                    20L,
                    30L,
                    40L,
                    3600,
                    2,
                    new Sampled(1, 2, 3.5, 4L, 0, 5, 2.5, 1, 2, null, 9.5, null)));

    @Test
    void carriesChanges() {
        RunChanges changes =
                new RunChanges(3, List.of(new RunChanges.Change(null, RUN)), new ImportMark("id", 1, true));

        assertThat(Codec.decode(Codec.encode(changes), RunChanges.class)).isEqualTo(changes);
    }

    @Test
    void keepsTheOrderOfARunsFields() {
        assertThat(Codec.decode(Codec.encode(RUN), JsonNode.class)).hasToString("""
                ["lab",67108900,1000,"7_1","größe 模型","asha","astro","gpu","normal","RUNNING",1001,1002,null,5,600,\
                "n[1-2]","cpu=1","cpu=2,mem=1024M",false,"CONTROLLER",1010,["Priority",9,null,5,-3],\
                ["gres/gpu=1",20,30,40,3600,2,[1,2,3.5,4,0,5,2.5,1,2,null,9.5,null]]]""");
    }

    @Test
    void carriesFactsWithTheirKind() {
        assertThat(List.of(
                        new ClusterFact.QosList(
                                "lab", new TreeMap<>(Map.of("besteffort", new Qos(new BigDecimal("0.25"), 1)))),
                        new ClusterFact.Associations(
                                "lab",
                                List.of(
                                        Association.ofAccount("astro", "root", null),
                                        Association.ofUser("astro", "asha", 2L))),
                        new ClusterFact.Settings("lab", PrioritySettings.DEFAULTS, new TreeSet<>()),
                        new ClusterFact.Shares(
                                "lab",
                                5,
                                List.of(new SlurmShare("astro", "asha", "", 0.5, 0, Double.POSITIVE_INFINITY, null)))))
                .allSatisfy(fact -> assertThat(Codec.decode(Codec.encode(fact), ClusterFact.class))
                        .isEqualTo(fact));
    }

    @Test
    void namesWhatOtherBytesAreNot() {
        assertThatThrownBy(() -> Codec.decode("junk".getBytes(UTF_8), Observations.class))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("not a record of type Observations");
    }
}
