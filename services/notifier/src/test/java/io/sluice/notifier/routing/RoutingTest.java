package io.sluice.notifier.routing;

import static io.sluice.notifier.Examples.ANA;
import static io.sluice.notifier.Examples.alert;
import static io.sluice.notifier.Examples.settings;
import static io.sluice.notifier.Examples.shared;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Alert;
import io.sluice.contracts.Alert.Severity;
import io.sluice.contracts.Alert.Whose;
import io.sluice.site.Notifications.Target;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutingTest {
    private static final String BOTH =
            "discord-webhook: 'http://127.0.0.1/a', targets: {admins: {mail: a@example.edu}}";
    private static final Alert IDLE = alert("n1", Severity.WARNING, true, ANA);
    private static final Alert VIOLATION = alert("n1", Severity.WARNING, false, ANA);

    @Test
    void theChannelGetsClusterMattersAndTheAdminsWhatNobodyElseGets() {
        assertThat(targets(BOTH, shared("n1", Severity.INFO), true)).containsExactly("discord");
        assertThat(targets(BOTH, IDLE, false)).containsExactly("discord", "admins");
        assertThat(targets(BOTH, IDLE, true)).containsExactly("discord", "people");
        assertThat(targets(BOTH, VIOLATION, false)).containsExactly("admins");
        assertThat(targets(BOTH, VIOLATION, true)).containsExactly("people");
        assertThat(targets(BOTH, alert("n1", Severity.INFO, false, Whose.NOBODY), true))
                .containsExactly("admins");
        assertThat(targets(BOTH + ", people: {routes: [{severity: urgent}]}", VIOLATION, true))
                .containsExactly("admins");
    }

    @Test
    void aChannelGetsNothingPrivateAlsoIfItNamesPeople() {
        assertThat(targets("targets: {chat: {slack: 'http://127.0.0.1/a', names: true}}", VIOLATION, false))
                .isEmpty();
    }

    @Test
    void withNoChannelTheAdminsHearOfTheCluster() {
        assertThat(targets("targets: {admins: {mail: a@example.edu}}", shared("n1", Severity.INFO), false))
                .containsExactly("admins");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {severity: warning}                      | 1
            {severity: urgent}                       | 0
            {kinds: [down, idle], clusters: lab}     | 1
            {kinds: down, clusters: iris}            | 0
            {kinds: idle}, {clusters: lab}           | 1
            {accounts: Science}                      | 1
            {accounts: astro}                        | 0
            """)
    void anyRouteThatMatchesInAllItsPartsTakesAnAlert(String routes, int taken) {
        assertThat(targets("targets: {chat: {slack: 'http://127.0.0.1/a', routes: [" + routes + "]}}", IDLE, false))
                .hasSize(taken);
    }

    private static List<String> targets(String keys, Alert alert, boolean mailsPeople) {
        return new Routing(settings(keys), (cluster, account) -> Set.of(account, "science"))
                .targets(alert, mailsPeople).stream().map(Target::name).toList();
    }
}
