package io.sluice.tests;

import static io.sluice.tests.Product.fields;
import static io.sluice.tests.Product.rows;
import static io.sluice.tests.UniversityIT.HEADER;
import static io.sluice.tests.UniversityIT.folder;
import static io.sluice.tests.UniversityIT.importText;
import static io.sluice.tests.UniversityIT.sluice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The books of a cluster in 2019, before any other test's runs, as one story. A part of {@link UniversityIT}. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class BillingChecks {

    private static final String CARD = """
        vat-percent: 17
        prices: [{class: external, price-per-unit: 0.05}]
        rates:
          - {cluster: books, partition: free, free: true}
          - {cluster: books, partition: p, cpu: 1}
        storage: [{filesystem: books, owners: group, tib-month: 310}]
        """;

    @Test
    @Order(1)
    void aCardCountsFromItsDateAndShowsItsArithmetic() throws IOException {
        tree("faculty1");
        importText(HEADER
                        + run(1, "p", "partner", "01-31T14:00", "02-01T10:00", "COMPLETED")
                        + run(2, "p", "prof", "01-10T00:00", "01-10T10:00", "COMPLETED")
                        + run(3, "p", "partner", "01-11T00:00", "01-11T10:00", "NODE_FAIL")
                        + run(4, "free", "partner", "01-12T00:00", "01-12T10:00", "COMPLETED")
                        + run(5, "odd", "partner", "01-13T00:00", "01-13T10:00", "COMPLETED"))
                .ok();
        sluice.run(
                        "import",
                        "--filesystem=books",
                        "--at=2019-01-30T12:00",
                        file("TYPE         NAME     USED           QUOTA\nPOSIX Group  partner  2199023255552  none\n"))
                .ok();
        sluice.run(
                        "import",
                        "--filesystem=books",
                        "--at=2019-01-31T12:00",
                        file(
                                "Disk quotas for grp other (gid 7):\n     Filesystem  kbytes   quota   limit   grace   files   quota   limit   grace\n         /books       0       0       0       -       0       0       0       -\n"))
                .ok();
        Path later = Path.of(file(sluice.run("rates", "show").ok()));
        assertThat(fields(
                        sluice.json("rates preview " + file(CARD) + " --from=2019")
                                .path("total"),
                        "cost",
                        "newServiceUnits",
                        "unpricedRuns"))
                .isEqualTo("null 472.857143 1");

        sluice.json("rates add --from=2020 " + later);
        sluice.json("rates add --from=2019 " + file(CARD));
        sluice.json("accounts set partner --class=external --from=2019-02");

        assertThat(rows(sluice.json("jobs --cluster=books --job=1"), "cost", "arithmetic"))
                .containsExactly(
                        "8.00 from 2019-01-31: (10 cpu × 1) an hour × 36000 s = 100 units × 0.03 = 3.00 EUR; from 2019-02-01: (10 cpu × 1) an hour × 36000 s = 100 units × 0.05 = 5.00 EUR");
        assertThat(rows(
                        sluice.json("charges --cluster=books --by=partition --to=2019-02"),
                        "partition",
                        "serviceUnits",
                        "cost"))
                .containsExactly("free 0 0.00", "odd null null", "p 200 6.00", "storage:books 40 1.20");
        assertThat(rows(sluice.json("charges unpriced --cluster=books"), "job")).containsExactly("5");
    }

    @Test
    @Order(2)
    void aMonthIsDraftedReviewedAndIssuedAndOverAGapOnlyByAnAdmin() {
        String finance = sluice.login("bursar --role=finance");
        sluice.run(
                        "issuer",
                        "set",
                        "--name=Facility",
                        "--address=1 Main Street",
                        "--address=Simulated",
                        "--vat-number=LU1",
                        "--invoice-from=2019",
                        "--number-prefix=HPC-")
                .ok();
        sluice.json("payers set acme --name=Acme --address=Simulated --vat-number=DE2 --due-days=14");
        sluice.json("periods draft 2019-01");
        sluice.json("accounts set partner --payer=acme --grant=G-1 --from=2019");
        assertThat(refusal("periods/2019-01/review", finance)).startsWith("409").contains("draft it again");

        JsonNode draft = sluice.post("periods/2019-01/draft", finance, "{}").body();
        assertThat(rows(draft, "number", "grant", "net", "gross", "unpricedRuns"))
                .containsExactly("null G-1 4.20 4.91 1");
        assertThat(refusal("periods/2019-01/issue", finance)).contains("has not been reviewed");
        sluice.post("periods/2019-01/review", finance, "{}");
        assertThat(refusal("periods/2019-01/issue", finance))
                .startsWith(
                        "409 no run of books began on 2019-01-01 to 2019-01-09, 2019-01-14 to 2019-01-30; the file system books has no listing for 2019-01-01 to 2019-01-29");
        assertThat(refusal("periods/2019-01/issue?reason=quiet", finance)).startsWith("403");

        JsonNode issued = sluice.json("periods issue 2019-01 --reason=quiet").at("/rows/0");
        assertThat(fields(issued, "number", "dueOn"))
                .isEqualTo(number(1) + " "
                        + LocalDate.parse(issued.path("issuedOn").asText()).plusDays(14));
        assertThat(rows(sluice.json("invoices show " + number(1)), "kind", "item", "runs", "amount"))
                .containsExactly("compute free 1 0.00", "compute p 2 3.00", "storage books 0 1.20");
        assertThat(rows(sluice.json("invoices show " + number(1) + " 2"), "job", "seconds", "rateBasis"))
                .containsExactly("3 36000 NODE_FAILURE", "1 36000 RATE_CARD");
        assertThat(rows(sluice.json("statement --account=prof"), "month", "amount"))
                .containsExactly("2019-01 3.00");
        await().untilAsserted(
                        () -> assertThat(rows(sluice.get("audit?action=closed-over-gap", finance), "subject", "detail"))
                                .singleElement()
                                .asString()
                                .startsWith("2019-01")
                                .endsWith(": quiet"));
    }

    @Test
    @Order(3)
    void lateRunsRefundsAndCreditsAdjustAndTheIssuedInvoiceStays() throws IOException {
        JsonNode first = sluice.json("invoices show " + number(1));
        importText(HEADER + run(6, "p", "partner", "01-20T00:00", "01-20T01:00", "COMPLETED"))
                .ok();
        sluice.json("payers set acme --vat-percent=0 --name=Acme-GmbH");
        sluice.json("credits refund 1 --cluster=books --reason=outage");
        assertThat(sluice.run("credits", "refund", "1", "--cluster=books", "--reason=again")
                        .err())
                .contains("refunded already");
        sluice.json("credits add partner 20 --reason=goodwill --date=2019-02-10");
        Stream.of("draft 2019-02", "review 2019-02", "issue 2019-02 --reason=quiet")
                .forEach(step -> sluice.json("periods " + step));

        JsonNode next = sluice.json("invoices show " + number(2));
        assertThat(rows(next, "kind", "month", "adjustment", "amount", "vatPercent"))
                .containsExactly(
                        "compute 2019-01 true 0.30 17",
                        "compute 2019-02 false 5.00 0",
                        "storage 2019-02 false 6.64 0",
                        "refund 2019-01 false -3.00 17",
                        "credit 2019-02 false -20.00 0",
                        "refund 2019-02 false -5.00 0");
        assertThat(fields(next.path("total"), "kind", "net", "gross", "dueOn"))
                .isEqualTo("credit-note -16.06 -16.52 null");
        assertThat(sluice.json("invoices show " + number(1))).isEqualTo(first);
        assertThat(rows(sluice.json("invoices trace 6 --cluster=books"), "number", "line"))
                .containsExactly(number(2) + " 1");
        assertThat(sluice.json("invoices").at("/total/net"))
                .isEqualTo(sluice.json("statement --account=partner").at("/total/cost"));

        sluice.json("invoices cancel " + number(1) + " --reason=address");
        assertThat(rows(sluice.json("invoices show " + number(3)), "amount")).containsExactly("0.00", "-3.00", "-1.20");
        assertThat(rows(sluice.json("invoices --period=2019-01"), "net")).containsExactly("4.20", "-4.20");
        assertThat(rows(sluice.json("periods draft 2019-02"), "net", "gross")).containsExactly("4.20 4.20");
    }

    @Test
    @Order(4)
    void movingAProfessorChangesNoPastTotal() throws IOException {
        String head = sluice.login("dean --account=faculty1");
        String query = "charges?cluster=books&by=account&account=faculty1";
        JsonNode before = sluice.get(query, head);
        assertThat(rows(before, "account", "cost")).containsExactly("faculty1 3.00", "prof 3.00");

        tree("faculty2");
        assertThat(sluice.get(query, head)).isEqualTo(before);
        assertThat(sluice.json("usage --cluster=books --account=faculty2")
                        .at("/total/runs")
                        .asInt())
                .isZero();

        sluice.json("accounts set prof --parent=faculty2 --from=2019-01-10");
        assertThat(sluice.json("usage --cluster=books --account=faculty2")
                        .at("/total/runs")
                        .asInt())
                .isOne();
        await().untilAsserted(
                        () -> assertThat(sluice.get(query, head).path("rows")).isEmpty());
        sluice.json("accounts set partner --payer=none --from=2019-06");
        assertThat(rows(sluice.json("accounts unset partner --from=2019-06"), "from", "class", "payer", "grant"))
                .containsExactly(
                        "null internal null null", "2019-01-01 internal acme G-1", "2019-02-01 external acme G-1");
        assertThat(Stream.of("invoices", "payers", "statements?account=partner")
                        .map(path -> sluice.call("GET", "/api/v1/" + path, head).status()))
                .containsOnly(403);
    }

    @Test
    @Order(5)
    void aRefundFollowsARunIntoTheOtherHourOfAClockChange() throws IOException {
        importText(HEADER + run(7, "p", "night", "10-27T02:30", "10-27T05:30", "COMPLETED"))
                .ok();
        sluice.json("credits refund 7 --cluster=books --reason=outage");
        importText(HEADER + "7|books|p|night|ana|1572139800|1572139800|1572150600|COMPLETED|1-00:00:00|cpu=10|x\n")
                .ok();

        assertThat(rows(sluice.json("jobs --cluster=books --job=7"), "cost")).containsExactly("0.90");
        assertThat(rows(sluice.json("credits"), "account", "runs", "amount")).contains("night 1 0.90");
    }

    @Test
    @Order(6)
    void aBudgetCountsItsSubtreeAndAlertsOnceAtAThreshold() {
        String id = sluice.json("budgets add faculty2 --money=3.50 --from=2019 --to=2199")
                .at("/rows/0/id")
                .asText();

        assertThat(rows(sluice.json("budgets --account=faculty2"), "state", "used", "left", "usedPercent"))
                .containsExactly("open 3.00 0.50 85.7");
        await().untilAsserted(() -> assertThat(rows(sluice.json("alerts --kind=budget"), "title"))
                .containsExactly("The budget of faculty2 is 80 % used"));
        assertThat(rows(sluice.json("budgets set " + id + " --units=100"), "state", "unit", "used"))
                .containsExactly("exhausted units 100");
        sluice.run("budgets", "remove", id).ok();
        sluice.run("storage", "forget", "books").ok();
        assertThat(rows(sluice.json("charges --partition=storage:books --to=2019-02"), "cost"))
                .containsExactly("1.20");
        Stream.of("2019", "2020").forEach(card -> sluice.json("rates remove " + card));
        assertThat(rows(sluice.json("rates"), "to", "source")).containsExactly("2019-03-01 fixed", "null site-file");
    }

    private static String refusal(String resource, String token) {
        return fields(sluice.post(resource, token, "{}").body(), "status", "detail");
    }

    private static void tree(String faculty) throws IOException {
        importText(
                        "Cluster|Account|User|ParentName|Share\nbooks|root|||1\nbooks|faculty1||root|1\nbooks|faculty2||root|1\nbooks|partner||root|1\nbooks|prof||"
                                + faculty + "|1\n")
                .ok();
    }

    private static String run(int id, String partition, String account, String start, String end, String state) {
        return "%d|books|%s|%s|ana|2019-%s:00|2019-%4$s:00|2019-%s:00|%s|1-00:00:00|cpu=10|x%n"
                .formatted(id, partition, account, start, end, state);
    }

    private static String file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "books", ".txt"), text)
                .toString();
    }

    private static String number(int serial) {
        return "HPC-" + LocalDate.now(ZoneId.of("Europe/Luxembourg")).getYear() + "-000" + serial;
    }
}
