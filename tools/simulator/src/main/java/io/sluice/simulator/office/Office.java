package io.sluice.simulator.office;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.contracts.Role;
import io.sluice.launcher.DataFolder;
import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import io.sluice.simulator.Resources;
import io.sluice.simulator.SluiceApi;
import io.sluice.simulator.agents.Agents;
import io.sluice.simulator.university.Origin;
import io.sluice.simulator.university.University;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Does once, through the API, what the university's staff would have done by now. After an interruption it goes on where it was. */
public final class Office {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private interface Step {
        void take() throws IOException, InterruptedException;
    }

    private interface Condition {
        boolean holds() throws IOException;
    }

    private final DataFolder data;
    private final SluiceApi api;
    private final Origin origin;
    private final Consumer<String> progress;

    public Office(DataFolder data, SluiceApi api, Origin origin, Consumer<String> progress) {
        this.data = data;
        this.api = api;
        this.origin = origin;
        this.progress = progress;
    }

    public void open() throws IOException, InterruptedException {
        Finance finance = new Finance(api, origin);
        once("history", "reading the clusters' jobs since " + origin.firstDay(), this::awaitHistory);
        once("terms", "setting prices and payers", finance::setTerms);

        once("exemption", "granting an exemption", this::exempt);
        once("outage", "announcing maintenance", this::announceMaintenance);
        once(
                "shares",
                "planning next year's shares",
                () -> api.post("share-policy/plans", Map.of("cluster", "research")));
        once("group", "planning a new group", this::planGroup);
        once("budgets", "granting budgets", finance::grantBudgets);
        for (YearMonth month : finance.months()) {
            if (month.equals(finance.lastMonth())) {
                once("credit", "giving a credit", finance::giveCredit);
            }
            once(month.toString(), "invoicing " + month, () -> {
                await("all of " + month + " to be read", () -> finance.draftsWithoutGap(month));
                finance.issueUnlessLast(month);
            });
        }
        progress.accept("waiting for the nodes' samples");
        await("the nodes' samples", () -> Agents.haveCaughtUp(data));
    }

    /** Makes the logins anew, and returns their passwords by name. */
    public Map<String, String> renewLogins() throws IOException {
        Map<String, Map<String, Object>> rights = Map.of(
                "admin", Map.of("roles", List.of(Role.ADMIN)),
                "finance", Map.of("roles", List.of(Role.FINANCE)),
                "professor", Map.of("roles", List.of(Role.PI), "slurmUser", University.PROFESSOR),
                "student", Map.of("roles", List.of(Role.USER), "slurmUser", University.STUDENT));
        for (JsonNode login : api.get("users", Map.of()).path("rows")) {
            if (rights.containsKey(login.path("login").asText())) {
                api.call("DELETE", "users/" + login.path("login").asText(), Map.of(), null);
            }
        }
        Map<String, String> passwords = new TreeMap<>();
        for (Map.Entry<String, Map<String, Object>> login : rights.entrySet()) {
            JsonNode made = api.call("POST", "users/" + login.getKey(), Map.of(), Http.Body.json(login.getValue()));
            passwords.put(login.getKey(), made.path("password").asText());
        }
        return passwords;
    }

    /** An import is finished when every service has all that came before it. */
    private void awaitHistory() throws IOException, InterruptedException {
        await(
                "the clusters' history",
                () -> api.get("clusters", Map.of()).findValues("backfilling").stream()
                        .noneMatch(JsonNode::asBoolean));
        String id = api.post("imports", Map.of("cluster", "research"), "No jobs in the system\n")
                .path("id")
                .asText();
        await(
                "the services",
                () -> api.get("imports/" + id, Map.of()).at("/total/finished").asBoolean());
    }

    private void exempt() throws IOException {
        api.call(
                "POST",
                "exemptions",
                Map.of(),
                Http.Body.json(Map.of(
                        "rule", "idle-gpu",
                        "user", "sim-physics1",
                        "from", origin.firstDay().toString(),
                        "until", "60d",
                        "reason", "Profiles a driver, which shows as no load")));
    }

    private void announceMaintenance() throws IOException {
        api.post(
                "alerts/silences",
                Map.of("cluster", "teaching", "place", "lab08", "for", "7d", "reason", "Waits for its new fan"));
        LocalDate day = LocalDate.now(ZoneOffset.UTC).plusDays(9);
        api.post(
                "notify/outages",
                Map.of(
                        "cluster",
                        "teaching",
                        "from",
                        day + "T08:00",
                        "until",
                        day + "T16:00",
                        "text",
                        "Slurm and the GPU drivers are upgraded."));
    }

    private void planGroup() throws IOException {
        api.post(
                "account-sync/plans",
                Map.of("cluster", "research", "under", "computing"),
                Resources.text(Office.class, "groups.csv"));
    }

    private void once(String name, String doing, Step step) throws IOException, InterruptedException {
        if (data.recall("done-" + name).isEmpty()) {
            progress.accept(doing);
            step.take();
            data.remember("done-" + name, "");
        }
    }

    private static void await(String what, Condition condition) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.holds()) {
            if (Instant.now().isAfter(deadline)) {
                throw new Failure("the demo has waited in vain for " + what + "; see 'sluice status'");
            }
            Thread.sleep(500);
        }
    }
}
