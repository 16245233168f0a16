package io.sluice.usage.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.kit.db.Where;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportCursorTest {
    @Test
    void onePartitionIsEnoughToBeAhead() {
        ExportCursor one = ExportCursor.parse("9.0.0.0.0.0.0.1.0123456789ab");
        ExportCursor other = ExportCursor.parse("1.0.0.0.0.0.0.2.0123456789ab");

        assertThat(one.isAheadOf(other)).isTrue();
        assertThat(other.isAheadOf(one)).isTrue();
        assertThat(one.isAheadOf(ExportCursor.parse(one.text()))).isFalse();
    }

    @Test
    void itsSettingsChangeWithPricesAndAccountsButNotWithTheirOrder() {
        assertThat(settings("0.03", "a", "b"))
                .isEqualTo(settings("0.03", "b", "a"))
                .isNotEqualTo(settings("0.04", "a", "b"))
                .isNotEqualTo(settings("0.03", "a", "c"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "2025-01-01", "1.2.3.0123456789ab", "-1.0.0.0.0.0.0.1.0123456789ab", "9.0.0.0.0.0.0.1.01"})
    void anythingElseIsRefused(String text) {
        assertThatThrownBy(() -> ExportCursor.parse(text)).hasMessageContaining("cursor of an earlier export");
    }

    private static String settings(String price, String... accounts) {
        return ExportCursor.settings(price, new Where().and("account = any(?)", (Object) accounts));
    }
}
