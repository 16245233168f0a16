package io.sluice.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.site.SiteException;
import io.sluice.site.SiteFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulebookTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {clusters: lab, partitions: [c*, gpu]}                 | true
            {clusters: other}                                      | false
            {qos: long}                                            | false
            {accounts: Faculty}                                    | true
            {accounts: [physics]}                                  | false
            [{accounts: faculty, enabled: false}, {}]              | false
            [{partitions: gpu, enabled: false}, {}]                | true
            [{partitions: cpu, cores-at-least: 16}, {}]            | false
            false                                                  | false
            """)
    void theFirstEntryThatCoversARunJudgesIt(String entries, boolean fires) {
        assertThat(new Scene("serial-job: " + entries + "\nlow-cpu-use: false")
                        .job("cpu=8")
                        .used(1, 1)
                        .found())
                .hasSize(fires ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            idle-gpus: true                         | site.yaml:1: unknown key 'idle-gpus'
            idle-gpu:~  afterwards: 1h              | site.yaml:2: unknown key 'afterwards' in 'idle-gpu'; the keys are enabled, after, cancel-after
            idle-gpu:~  after: soon                 | site.yaml:2: 'after' must be a duration
            idle-gpu: {cancel-after: 1h}            | warned twice before it is cancelled
            node-down: {accounts: a}                | unknown key 'accounts'
            quota: true~account-code: true          | site.yaml:2: account-code needs the 'valid' codes
            """)
    void aWrongSettingIsRefusedWithItsLine(String policy, String cause) {
        assertThatThrownBy(() -> Scene.read(policy.replace('~', '\n')))
                .isInstanceOf(SiteException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "department.yaml, no-gpu-type gpu-partition-without-gpu",
        "laboratory.yaml, whole-memory account-code environments",
        "university.yaml, socket-fit gpu-partition-without-gpu"
    })
    void eachExampleSiteTurnsOnItsOwnRules(String file, String house) {
        assertThat(Rulebook.read(SiteFile.read(Path.of("../../examples", file)).policy())
                        .of(Rule.class))
                .filteredOn(page -> page.type().is(RuleType.Trait.HOUSE))
                .map(page -> page.type().name())
                .containsExactlyInAnyOrder(house.split(" "));
    }

    @Test
    void anEntryThatTurnsARuleOffForAClusterEndsTheSearch() {
        assertThat(new Scene("silent-collector: [{clusters: lab, enabled: false}, {}]")
                        .with(scene -> scene.lastPoll = Scene.START)
                        .found())
                .isEmpty();
    }

    @Test
    void theManualHasEachRuleWithItsKeysAndDefaults() throws IOException {
        List<String> manual = Files.readAllLines(Path.of("../../docs/policy.md"));
        String all = Rulebook.TYPES.stream()
                .map(type -> type.name() + ": {enabled: false}")
                .collect(Collectors.joining("\n"));

        assertThat(Scene.read(all).pages())
                .allSatisfy(page -> assertThat(manual)
                        .filteredOn(line -> line.startsWith("| `" + page.type().name() + "`"))
                        .singleElement()
                        .asString()
                        .contains(Stream.concat(
                                        Stream.of("`"),
                                        page.entries().get(0).settings.entrySet().stream()
                                                .filter(one -> !one.getKey().equals("enabled")
                                                        && !one.getValue().equals("0")
                                                        && !one.getValue().contains(" "))
                                                .map(one -> "`" + one.getKey() + ": " + one.getValue() + "`"))
                                .toList()));
    }

    @Test
    void namesMatchAsARegularExpressionWould() {
        Random random = new Random(7);
        for (int i = 0; i < 20_000; i++) {
            String pattern = text(random, "ab*");
            String name = text(random, "abA");
            assertThat(new Names(List.of(pattern)).has(name))
                    .as("%s on %s", pattern, name)
                    .isEqualTo(name.matches("(?i)" + pattern.replace("*", ".*")));
        }
    }

    private static String text(Random random, String letters) {
        return random.ints(random.nextInt(6), 0, letters.length())
                .mapToObj(i -> letters.substring(i, i + 1))
                .collect(Collectors.joining());
    }
}
