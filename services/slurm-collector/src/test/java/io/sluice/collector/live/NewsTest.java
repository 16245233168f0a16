package io.sluice.collector.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Run;
import io.sluice.contracts.RunState;
import io.sluice.formats.Drafts;
import io.sluice.formats.RunDraft;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewsTest {
    private final News news = new News();

    @ParameterizedTest
    @CsvSource({"PENDING, false", "COMPLETED, false", "RUNNING, true", "SUSPENDED, true"})
    void onlyARunThatHoldsNodesIsRepeatedAndOnlyEachMinute(RunState state, boolean repeated) {
        assertThat(poll(state, 1100)).isTrue();
        assertThat(poll(state, 1130)).isFalse();
        assertThat(poll(state, 1160)).isEqualTo(repeated);
    }

    @Test
    void aChangeIsNewsAtOnce() {
        poll(RunState.RUNNING, 1100);

        assertThat(poll(RunState.SUSPENDED, 1101)).isTrue();
    }

    @Test
    void whatAFailedPollFoundIsStillNews() {
        news.beginPoll();
        news.isNews(run(RunState.COMPLETED, 1100));

        assertThat(poll(RunState.COMPLETED, 1101)).isTrue();
    }

    private boolean poll(RunState state, long at) {
        news.beginPoll();
        boolean isNews = news.isNews(run(state, at));
        news.published();
        return isNews;
    }

    private static Run run(RunState state, long seenAt) {
        RunDraft run = Drafts.completed("lab", 1, 1000, 1050);
        run.state = state;
        run.elapsed = state == RunState.RUNNING ? seenAt - 1000 : 50;
        run.seenAt = seenAt;
        return run.toRun();
    }
}
