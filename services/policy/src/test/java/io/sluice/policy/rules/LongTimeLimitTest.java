package io.sluice.policy.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.formats.Drafts;
import io.sluice.formats.RunDraft;
import io.sluice.site.SiteFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LongTimeLimitTest {
    private static final Rule RULE = Rule.of(SiteFile.defaults()).get(0);

    @Test
    void saysWhatToAskFor() {
        assertThat(RULE.judge(run(RunState.COMPLETED, 1200, 172_800L)))
                .contains(new Rule.Finding("ran 00:20:00 of a limit of 2-00:00:00", "#SBATCH --time=00:45:00"));
    }

    @ParameterizedTest
    @CsvSource({
        "COMPLETED, 8639, 86400, true",
        "COMPLETED, 8640, 86400, false",
        "COMPLETED,   60, 14460, true",
        "COMPLETED,   61, 14460, false",
        "COMPLETED,   60,      , false",
        "FAILED,      60, 86400, false",
        "CANCELLED,   60, 86400, false",
        "RUNNING,     60, 86400, false"
    })
    void firesOnlyPastBothThresholds(RunState state, long used, Long limit, boolean fires) {
        assertThat(RULE.judge(run(state, used, limit)).isPresent()).isEqualTo(fires);
    }

    private static Run run(RunState state, long used, Long limit) {
        RunDraft run = Drafts.completed("lab", 1, 1000, 1000 + used);
        run.state = state;
        run.elapsed = used;
        run.timeLimitSeconds = limit;
        return run.toRun();
    }
}
