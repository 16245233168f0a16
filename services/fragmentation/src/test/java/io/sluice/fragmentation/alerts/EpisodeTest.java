package io.sluice.fragmentation.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Alert;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EpisodeTest {
    private static final long GRACE = 60;

    /** A poll each ten seconds finds stranded GPUs (S) or none. What follows shows when an alert is open (A). */
    @ParameterizedTest
    @CsvSource({
        "SSSSSS......,     ............",
        "SSSSSSS.....,     ......AAA...",
        "SSSSSSS..S..S...., ......AAAAAAAAA..",
        "SSSS..SSSS...,    .........AAA.",
        "SSSS...SSSS...,   ..............",
        "S.S.S.S.S.S.S.S., ................"
    })
    void anAlertOpensWhenStrandingLastsAndDoesNotFlap(String polls, String open) {
        StringBuilder seen = new StringBuilder();
        Optional<Episode> episode = Optional.empty();
        for (int i = 0; i < polls.length(); i++) {
            long at = 10L * i;
            episode = polls.charAt(i) == 'S'
                    ? Optional.of(episode.orElse(Episode.at(at)).stranded(at, 60))
                            .map(one -> one.isDue(GRACE) ? one.told(Alert.Severity.WARNING) : one)
                    : episode.flatMap(one -> one.clear(at, GRACE));
            seen.append(episode.map(Episode::told).isPresent() ? 'A' : '.');
        }

        assertThat(seen).hasToString(open);
    }

    @Test
    void anOutageOfThePollsIsNotTakenForStranding() {
        assertThat(Episode.at(0).stranded(86_400, 30).isDue(GRACE)).isFalse();
    }
}
