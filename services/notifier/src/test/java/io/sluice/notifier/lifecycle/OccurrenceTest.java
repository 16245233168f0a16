package io.sluice.notifier.lifecycle;

import static io.sluice.notifier.Examples.as;
import static io.sluice.notifier.Examples.shared;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Alert;
import io.sluice.contracts.Alert.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OccurrenceTest {
    private static final Alert WARNING = shared("n1", Severity.WARNING);
    private static final Alert URGENT = shared("n1", Severity.URGENT);
    private static final Alert RESOLVED = as(Alert.State.RESOLVED, URGENT);

    @Test
    void onlyAnOpeningARiseAndAResolutionChangeIt() {
        assertThat(changes(RESOLVED, WARNING, WARNING, URGENT, WARNING, URGENT, RESOLVED, RESOLVED, WARNING))
                .containsExactly(Stage.WARNING, Stage.URGENT, Stage.RESOLVED);
        assertThat(changes(WARNING, RESOLVED, URGENT)).containsExactly(Stage.WARNING, Stage.RESOLVED);
    }

    @Test
    void whatIsToldOnceHasNoResolution() {
        assertThat(changes(as(Alert.State.ONCE, WARNING), RESOLVED)).containsExactly(Stage.WARNING);
    }

    private static List<Stage> changes(Alert... records) {
        List<Stage> stages = new ArrayList<>();
        Occurrence known = null;
        for (Alert record : records) {
            Optional<Occurrence> next = Occurrence.after(known, record);
            next.ifPresent(changed -> stages.add(changed.stage()));
            known = next.orElse(known);
        }
        return stages;
    }
}
