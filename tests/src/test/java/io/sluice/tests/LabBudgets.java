package io.sluice.tests;

import static io.sluice.tests.Product.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;

/** An enforced budget on partners, whose jobs are those of acme below it, on the real Slurm. A part of {@link WorkloadLabIT}. */
record LabBudgets(Lab lab, Product sluice, Duration patience) {
    private static final String PLENTY = "--units=1000000";

    void anExhaustedBudgetHoldsTheNextJobWithAndWithoutSafe() throws IOException {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        lab.submit("goran", 1, "-c8", "-t1");
        String budget = sluice.json("budgets add partners --enforce " + PLENTY + " --from=" + today.minusDays(2)
                        + " --to=" + today.plusDays(2))
                .at("/rows/0/id")
                .asText();

        lab.run("sacctmgr", "-i", "modify", "account", "partners", "set", "grpjobs=5");
        exhaustAndRaise(budget, "5");

        lab.run("sacctmgr", "-i", "modify", "account", "partners", "set", "grpjobs=-1");
        lab.configure(Map.of("AccountingStorageEnforce=.*", "$0,safe"));
        assertThat(lab.run("scontrol", "show", "config")).containsPattern("AccountingStorageEnforce.*safe");
        exhaustAndRaise(budget, "");

        assertThat(rows(sluice.json("audit --subject=partners --action=command"), "detail"))
                .map(command -> command.replaceFirst(".* set ", ""))
                .containsExactly("grpjobs=-1", "grpjobs=0", "grpjobs=5", "grpjobs=0");
    }

    private void exhaustAndRaise(String budget, String earlierLimit) throws IOException {
        Path done = lab.file("jobs/done" + earlierLimit);
        String running = lab.script("goran", "--wrap=until [ -e " + done + " ]; do sleep 0.2; done", "-t10");
        awaitState(running, "RUNNING");

        sluice.run("budgets", "set", budget, "--units=0.001").ok();
        await().atMost(patience).until(() -> limit().equals("0"));
        String next = lab.submit("hana", 0, "-t1");
        awaitState(next, "PENDING AssocGrpJobsLimit");
        Files.createFile(done);
        awaitState(running, "COMPLETED");
        assertThat(state(next)).isEqualTo("PENDING AssocGrpJobsLimit");

        sluice.run("budgets", "set", budget, PLENTY).ok();
        awaitState(next, "COMPLETED");
        assertThat(limit()).isEqualTo(earlierLimit);
    }

    private String limit() {
        return lab.run("sacctmgr", "-nP", "show", "assoc", "account=partners", "format=GrpJobs")
                .strip();
    }

    private String state(String job) {
        return lab.run("squeue", "-h", "-tall", "-j", job, "-o", "%T %r").strip();
    }

    private void awaitState(String job, String state) {
        await().atMost(patience).untilAsserted(() -> assertThat(state(job)).startsWith(state));
    }
}
