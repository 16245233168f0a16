package io.sluice.reports.compose;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.reports.document.Column;
import io.sluice.reports.document.Document;
import io.sluice.reports.document.Measure;
import io.sluice.reports.document.Section;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An account's charges in a period, for information. */
final class Statement {
    private Statement() {}

    static Document of(Api api, Subject subject, ZonedDateTime now) {
        Answers answers = new Answers(api, subject);
        Answers.Table table = answers.of("statements");
        ObjectNode total = table.total();
        List<Column> amount = Columns.money("amount", "Amount", total);
        List<String> notes = new ArrayList<>();
        notes.add(amount.isEmpty() ? "No price is set, so this statement shows no money." : "Amounts are before VAT.");
        if (total.path("unpricedRuns").asLong() > 0) {
            notes.add("Runs that could not be priced, and are left out: "
                    + total.path("unpricedRuns").asLong() + ".");
        }
        notes.addAll(answers.notes());
        notes.add("Made on " + now.toLocalDate() + ".");
        return new Document(
                subject.fileName("statement"),
                "Statement",
                subject.words(),
                "",
                Stream.of(
                                List.of(
                                        "This statement is for your information. It is not an invoice, and asks for no payment."),
                                Sections.unended(subject.period(), now))
                        .flatMap(List::stream)
                        .toList(),
                List.of(
                        Section.single(
                                "summary",
                                "Summary",
                                Section.Layout.FIGURES,
                                Columns.join(List.of(Columns.UNITS), Columns.money("cost", "Cost", total)),
                                total),
                        Lines.of(
                                        table.rows(),
                                        amount.isEmpty()
                                                ? amount
                                                : Columns.join(
                                                        List.of(new Column("price", "Unit price", Measure.EXACT)),
                                                        amount))
                                .noting(
                                        table.rows().isEmpty()
                                                ? List.of("No charge is recorded in this period.")
                                                : List.of()),
                        Section.words("notes", "Notes", notes)));
    }
}
