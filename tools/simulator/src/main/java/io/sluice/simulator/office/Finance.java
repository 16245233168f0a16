package io.sluice.simulator.office;

import io.sluice.simulator.Resources;
import io.sluice.simulator.SluiceApi;
import io.sluice.simulator.university.Origin;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What the university's finance office has done through the API. */
final class Finance {
    private static final int INVOICED_MONTHS = 4;

    private final SluiceApi api;
    private final Origin origin;

    Finance(SluiceApi api, Origin origin) {
        this.api = api;
        this.origin = origin;
    }

    void setTerms() throws IOException {
        api.post("rate-cards/" + origin.firstDay(), Map.of(), Resources.text(Finance.class, "first-card.yaml"));
        api.post("rate-cards/" + origin.month().atDay(1), Map.of(), Resources.text(Finance.class, "second-card.yaml"));
        api.post(
                "issuer",
                Map.of(
                        "name", "Simulated University",
                        "address", "1 Example Campus, Exampleton",
                        "vat-number", "XX00000000",
                        "payment", "IBAN XX00 0000 0000 0000",
                        "number-prefix", "SIM-",
                        "invoice-from",
                                origin.month()
                                        .minusMonths(INVOICED_MONTHS)
                                        .atDay(1)
                                        .toString()));
        api.post(
                "payers/acme",
                Map.of(
                        "name",
                        "Acme Simulated Ltd",
                        "address",
                        "2 Example Street, Exampleton",
                        "vat-number",
                        "XX11111111"));
        api.post(
                "payers/council",
                Map.of(
                        "name", "Simulated Research Council",
                        "address", "3 Example Square, Exampleton",
                        "vat-percent", "0",
                        "vat-note", "Exempt as publicly funded research"));
        String from = origin.firstDay().toString();
        api.post("accounts/acme", Map.of("from", from, "class", "external", "payer", "acme", "cost-centre", "R&D 42"));
        api.post("accounts/projects", Map.of("from", from, "class", "funded", "payer", "council"));
        api.post("accounts/grant-fusion", Map.of("from", from, "grant", "SRC-1041"));
        api.post("accounts/grant-protein", Map.of("from", from, "grant", "SRC-2207"));
    }

    /** The months that have ended since invoicing began. */
    List<YearMonth> months() {
        return IntStream.range(0, INVOICED_MONTHS)
                .mapToObj(n -> origin.month().minusMonths(INVOICED_MONTHS - n))
                .toList();
    }

    void giveCredit() throws IOException {
        api.post(
                "credits",
                Map.of(
                        "account",
                        "acme",
                        "amount",
                        "150",
                        "date",
                        lastMonth().atDay(15).toString(),
                        "reason",
                        "Jobs lost to a power cut"));
    }

    /** Billing hears how far the history reaches only with the collector's next poll. */
    boolean draftsWithoutGap(YearMonth month) throws IOException {
        return api.post("periods/" + month + "/draft", Map.of())
                .at("/total/gaps")
                .isEmpty();
    }

    void issueUnlessLast(YearMonth month) throws IOException {
        if (month.isBefore(lastMonth())) {
            api.post("periods/" + month + "/review", Map.of());
            api.post("periods/" + month + "/issue", Map.of());
        }
    }

    /** Two that last, one that will run out, and one that has. */
    void grantBudgets() throws IOException {
        List<String> granted = api.get("budgets", Map.of()).findValuesAsText("account");
        Map<String, Double> usedParts =
                Map.of("vision", 0.4, "thesis", 0.46, "grant-fusion", 0.86, "grant-protein", 1.06);
        for (Map.Entry<String, Double> budget : new TreeMap<>(usedParts).entrySet()) {
            if (!granted.contains(budget.getKey())) {
                grantBudget(budget.getKey(), budget.getValue());
            }
        }
    }

    YearMonth lastMonth() {
        return origin.month().minusMonths(1);
    }

    /** A year's budget, of which about this part is used. One that is used up is enforced. */
    private void grantBudget(String account, double usedPart) throws IOException {
        String from = origin.firstDay().toString();
        double cost = api.get("charges", Map.of("account", account, "from", from))
                .at("/total/cost")
                .asDouble();
        api.post(
                "budgets",
                Map.of(
                        "account", account,
                        "money",
                                BigDecimal.valueOf(cost / usedPart)
                                        .round(new MathContext(2))
                                        .toPlainString(),
                        "from", from,
                        "to", origin.firstDay().plusYears(1).toString(),
                        "enforce", Boolean.toString(usedPart > 1)));
    }
}
