package io.sluice.reports.compose;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.kit.api.Problem;
import io.sluice.reports.document.Column;
import io.sluice.reports.document.Document;
import io.sluice.reports.document.Measure;
import io.sluice.reports.document.Section;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** An invoice or a credit note. Every figure is billing's: nothing is worked out here. */
final class Invoice {
    private Invoice() {}

    static Document of(Api api, String id) {
        if (!id.matches("\\w.{0,99}")) {
            throw Problem.badRequest("an invoice is known by its id or its number");
        }
        JsonNode answer = api.get("invoices/" + HttpApi.encode(id), Map.of());
        Answers.Table table = Answers.Table.of(answer);
        ObjectNode invoice = table.total();
        boolean isIssued = invoice.path("state").asText().equals("issued");
        boolean isCredit = invoice.path("kind").asText().equals("credit-note");
        String title = isCredit ? "Credit note" : "Invoice";
        String number = isIssued
                ? invoice.path("number").asText()
                : "Draft " + invoice.path("id").asText();
        List<Column> amount = Columns.money("amount", "Amount", invoice);

        List<Section> sections = new ArrayList<>(List.of(
                Section.of(
                        "parties",
                        "Parties",
                        Section.Layout.ADDRESSES,
                        List.of(
                                Column.text("role", "Role"),
                                Column.text("name", "Name"),
                                Column.text("address", "Address"),
                                Column.text("vatNumber", "VAT number")),
                        List.of(party("From", invoice.path("issuer")), party("To", invoice.path("payer")))),
                details(invoice, title),
                Lines.of(
                        table.rows(),
                        Columns.join(
                                List.of(
                                        new Column("price", "Unit price", Measure.EXACT),
                                        new Column("vatPercent", "VAT %", Measure.EXACT)),
                                amount)),
                sums(invoice, amount, isCredit)));
        if (!isCredit && invoice.at("/issuer/payment").isTextual()) {
            sections.add(Section.words(
                    "payment",
                    "Payment",
                    Stream.concat(
                                    Stream.of("Please pay by "
                                                    + invoice.path("dueOn").asText() + ", and quote " + number + ".")
                                            .filter(words -> isIssued),
                                    invoice.at("/issuer/payment").asText().lines())
                            .toList()));
        }
        List<String> notes = notes(answer, table.rows());
        if (!notes.isEmpty()) {
            sections.add(Section.words("notes", "Notes", notes));
        }
        return new Document(
                invoice.path("kind").asText() + "-" + number,
                title,
                number,
                isIssued ? "" : "DRAFT",
                isIssued
                        ? List.of()
                        : List.of(
                                "This is a DRAFT. It has not been issued, can still change, and is not to be paid or booked."),
                sections);
    }

    private static ObjectNode party(String role, JsonNode party) {
        ObjectNode row = Answers.row()
                .put("role", role)
                .put("name", party.path("name").asText())
                .put("address", party.path("address").asText(""));
        return party.hasNonNull("vatNumber")
                ? row.put("vatNumber", party.path("vatNumber").asText())
                : row;
    }

    private static Section details(ObjectNode invoice, String title) {
        ObjectNode row = invoice.deepCopy()
                .put(
                        "period",
                        Period.of(YearMonth.parse(invoice.path("period").asText()))
                                .words());
        row.properties().removeIf(field -> field.getValue().isNull());
        return Section.single(
                "details",
                "Details",
                Section.Layout.LIST,
                List.of(
                        Column.text("number", title + " number"),
                        Column.text("state", "State").unprinted(),
                        Column.text("issuedOn", "Date of issue"),
                        Column.text("dueOn", "Due date"),
                        Column.text("period", "Period"),
                        Column.text("costCentre", "Cost centre"),
                        Column.text("grant", "Grant reference"),
                        Column.text("currency", "Currency")),
                row);
    }

    private static Section sums(ObjectNode invoice, List<Column> amount, boolean isCredit) {
        List<ObjectNode> rows = new ArrayList<>();
        rows.add(sum("Net", invoice.path("net")));
        for (JsonNode vat : invoice.path("vat")) {
            BigDecimal net = vat.path("net").decimalValue();
            rows.add(sum(
                            "VAT "
                                    + vat.path("percent")
                                            .decimalValue()
                                            .stripTrailingZeros()
                                            .toPlainString() + " % on "
                                    + String.format(Locale.ROOT, "%,." + Math.max(0, net.scale()) + "f", net),
                            vat.path("amount"))
                    .put("vatPercent", vat.path("percent").decimalValue())
                    .put("net", net));
        }
        rows.add(sum(
                (isCredit ? "Total credit (" : "Total (")
                        + invoice.path("currency").asText() + ")",
                invoice.path("gross")));
        JsonNode vatNote = invoice.at("/payer/vatNote");
        return Section.of(
                        "sums",
                        "Sums",
                        Section.Layout.SUMS,
                        Columns.join(
                                List.of(
                                        Column.text("sum", "Sum"),
                                        new Column("vatPercent", "VAT %", Measure.EXACT),
                                        new Column("net", "Net", Measure.EXACT)),
                                amount),
                        rows)
                .noting(vatNote.isTextual() ? List.of(vatNote.asText()) : List.of());
    }

    private static ObjectNode sum(String name, JsonNode amount) {
        return Answers.row().put("sum", name).set("amount", amount);
    }

    private static List<String> notes(JsonNode answer, List<ObjectNode> lines) {
        List<String> notes = new ArrayList<>();
        if (lines.stream().anyMatch(line -> line.path("adjustment").asBoolean())) {
            notes.add("An adjustment corrects a month that was closed before.");
        }
        long unpriced = answer.at("/total/unpricedRuns").asLong();
        if (unpriced > 0) {
            notes.add("Runs that could not be priced, and will follow on a later invoice: " + unpriced + ".");
        }
        answer.path("notes").forEach(note -> notes.add(Answers.sentence(note.asText())));
        return notes;
    }
}
