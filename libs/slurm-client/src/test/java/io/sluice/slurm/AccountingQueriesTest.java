package io.sluice.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pins what other versions than the v0.0.38 of the lab in CI were seen to need. */
class AccountingQueriesTest {
    @Test
    void theOldestVersionIsAskedForCancelledJobsByNumber() {
        assertThat(new AccountingQueries(37).runs("lab", 10, 20).get(1)).endsWith("&state=4");
    }

    @ParameterizedTest
    @CsvSource({
        "40, accounts?with_coords=true",
        "41, accounts?WithCoordinators=true",
        "42, accounts?WithCoordinators=true"
    })
    void laterVersionsAreAskedForEveryRunWholeAndForCoordinators(int version, String accounts) {
        AccountingQueries queries = new AccountingQueries(version);

        assertThat(queries.accounts()).isEqualTo(accounts);
        assertThat(queries.runs("lab", 10, 20))
                .hasSize(2)
                .allSatisfy(query ->
                        assertThat(query).contains("show_duplicates=true", "disable_truncate_usage_time=true"));
    }
}
