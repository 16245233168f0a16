package io.sluice.reports.compose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.reports.render.Format;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.junit.jupiter.api.Test;

class InvoiceTest {
    private static final String INVOICE = """
            {'id': 7, 'number': '2027-000012', 'kind': 'invoice', 'state': 'issued', 'period': '2026-12', 'issuedOn': '2027-01-04', 'dueOn': '2027-02-03',
             'issuer': {'name': 'Université de Belval, Centre de calcul', 'address': '2, avenue de la Fonte\\n4365 Esch-sur-Alzette\\nLuxembourg', 'vatNumber': 'LU12345678',
                        'payment': 'IBAN LU28 0019 4006 4475 0000\\nBIC BCEELULL'},
             'payer': {'id': 'acme', 'name': 'Acme Research GmbH', 'address': 'Hauptstraße 1\\n54290 Trier\\nGermany', 'vatNumber': 'DE123456789'},
             'costCentre': 'CC-4711', 'grant': 'ERC-2025-StG 101000001', 'currency': 'EUR',
             'net': 7848.80, 'vat': [{'percent': 17, 'net': 7848.80, 'amount': 1334.30}], 'gross': 9183.10, 'unpricedRuns': 2}""";

    @Test
    void anInvoiceHasWhatAFinanceOfficeNeeds() throws IOException {
        ReadBack read = invoice(
                "{}",
                line("{'account': 'vision', 'item': 'gpu', 'serviceUnits': 184320, 'amount': 5529.60}"),
                line("{'line': 2, 'month': '2026-11', 'adjustment': true}"),
                line(
                        "{'line': 3, 'kind': 'credit', 'cluster': null, 'item': null, 'description': 'Outage of 3 December', 'runs': 0, 'serviceUnits': null, 'price': null, 'amount': -100.00}"));

        assertThat(read.text())
                .contains(
                        "Invoice number 2027-000012",
                        "Date of issue 2027-01-04",
                        "Due date 2027-02-03",
                        "Period December 2026",
                        "Cost centre CC-4711",
                        "ERC-2025-StG 101000001",
                        "Université de Belval",
                        "Hauptstraße 1",
                        "VAT number: LU12345678",
                        "VAT number: DE123456789",
                        "184,320 0.03 17 5,529.60",
                        "Adjustment of compute",
                        "Net 7,848.80",
                        "VAT 17 % on 7,848.80 1,334.30",
                        "Total (EUR) 9,183.10",
                        "IBAN LU28",
                        "later invoice: 2",
                        "Page 1 of 1")
                .doesNotContain("DRAFT", "unknown");
        assertThat(read.csv("lines", "amount")).containsExactly("5529.60", "2419.20", "-100.00");
        assertThat(read.json().at("/sections/sums/rows/2/amount").decimalValue())
                .hasToString("9183.10");
        assertThat(read.cells("Lines"))
                .filteredOn(cell -> cell.getType() == CellType.NUMBER)
                .map(Cell::asNumber)
                .contains(new BigDecimal("5529.60"), new BigDecimal("-100.00"));
    }

    @Test
    void everyPageOfALongDraftSaysSoAndNoLineIsLost() throws IOException {
        List<String> pages = invoice(
                        "{'state': 'reviewed', 'number': null, 'issuedOn': null, 'dueOn': null}",
                        IntStream.rangeClosed(1, 150)
                                .mapToObj(n -> line("{'line': " + n + ", 'account': 'group-" + n + "'}"))
                                .toArray(JsonNode[]::new))
                .pages();

        assertThat(pages)
                .hasSizeGreaterThan(2)
                .allSatisfy(page -> assertThat(page.replace(" ", "")).contains("DRAFT"));
        assertThat(pages.subList(0, pages.size() - 1))
                .allSatisfy(page -> assertThat(page).contains("Description"));
        assertThat(String.join(" ", pages))
                .containsSubsequence(IntStream.rangeClosed(1, 150)
                        .mapToObj(n -> "group-" + n + " ")
                        .toList())
                .doesNotContain("Please pay", "Due date");
    }

    @Test
    void whatIsTooLongForAPdfIsRefusedAndStillGivenAsATable() throws IOException {
        ReadBack read = invoice(
                "{'number': 'long'}", Collections.nCopies(5001, line("{}")).toArray(JsonNode[]::new));

        assertThatThrownBy(read::pages).hasMessageContaining("a PDF holds 5000");
        assertThat(read.csv("lines", "amount")).hasSize(5001);
    }

    @Test
    void aCreditNoteAsksForNoPayment() throws IOException {
        assertThat(invoice(
                                """
                {'kind': 'credit-note', 'number': '2027-000013', 'dueOn': null, 'net': -2419.20, 'vat': [{'percent': 0, 'net': -2419.20, 'amount': 0.00}], 'gross': -2419.20, 'unpricedRuns': 0,
                 'payer': {'name': 'Acme Research GmbH', 'address': 'Trier', 'vatNumber': 'DE123456789', 'vatNote': 'Reverse charge'}}""",
                                line(
                                        "{'kind': 'refund', 'description': 'A broken node', 'serviceUnits': -80640, 'vatPercent': 0, 'amount': -2419.20}"))
                        .text())
                .contains("Credit note number 2027-000013", "Total credit (EUR) -2,419.20", "Reverse charge")
                .doesNotContain("IBAN", "Due date");
    }

    @Test
    void namesInAnyScriptAndOfAnyLengthArePrinted() throws IOException {
        List<String> names = List.of(
                "Παπαδόπουλος",
                "Кузнецова",
                "清华大学",
                "東京大学のけんきゅう",
                "서울대학교",
                "Nguyễn Łukasz",
                "جامعة القاهرة",
                "מכון ויצמן",
                "x".repeat(200));
        String text = invoice(
                        "{'number': 'scripts', 'payer': {'name': 'Εθνικό Μετσόβιο Πολυτεχνείο 北京大学 한국과학기술원 "
                                + "Forschungsgemeinschaft".repeat(3)
                                + "', 'address': 'ул. Ленина, 1\\nشارع الجامعة 12\\n東京都文京区本郷7-3-1'}}",
                        names.stream()
                                .map(name -> line("{'account': '" + name + "'}"))
                                .toArray(JsonNode[]::new))
                .text();

        assertThat(text).contains(names.subList(0, 6)).contains("ויצמן", "北京大学").doesNotContain("\ufffd");
        assertThat(text.chars().filter(letter -> letter == 'x').count()).isGreaterThanOrEqualTo(200);
    }

    @Test
    void formulasAndMarkupStayText() throws IOException {
        ReadBack read = invoice(
                "{'number': '\\u0022/../=1'}",
                line("{'account': '=1+1'}"),
                line("{'account': '<b>b</b>\\u0000'}"),
                line("{'account': '<img src=a.png>'}"));

        assertThat(read.text()).contains("=1+1", "<b>b</b>", "<img src=a.png>");
        assertThat(read.csv("lines", "account")).startsWith("'=1+1");
        assertThat(read.cells("Lines"))
                .noneMatch(cell -> cell.getFormula() != null)
                .filteredOn(cell -> cell.getText().equals("=1+1"))
                .map(Cell::getType)
                .containsExactly(CellType.STRING);
        assertThat(Format.PDF.fileName(read.document())).isEqualTo("invoice-..-1.pdf");
    }

    @Test
    void aStatementIsNoInvoiceAndShowsNoMoneyWithoutAPrice() throws IOException {
        JsonNode answer = ReadBack.parse("{'rows': [" + line("{'price': null, 'amount': null, 'vatPercent': null}")
                + "], 'total': {'serviceUnits': 80640, 'cost': null, 'currency': null, 'unpricedRuns': 0}}");
        ReadBack read = new ReadBack(Statement.of(
                (resource, parameters) -> answer,
                new Subject("physics", "", "", Period.of(YearMonth.of(2026, 12))),
                ZonedDateTime.parse("2027-01-04T10:00Z")));

        assertThat(read.text())
                .contains("physics, December 2026", "It is not an invoice", "80,640", "No price is set")
                .doesNotContain("Amount", "VAT", "unknown");
    }

    private static ReadBack invoice(String changes, JsonNode... lines) {
        ObjectNode answer = Answers.row().set("total", changed(INVOICE, changes));
        answer.putArray("rows").addAll(List.of(lines));
        return new ReadBack(Invoice.of((resource, parameters) -> answer, "7"));
    }

    private static JsonNode line(String changes) {
        return changed(
                "{'line': 1, 'kind': 'compute', 'adjustment': false, 'month': '2026-12', 'account': 'physics', 'cluster': 'iris', 'item': 'batch', 'description': null,"
                        + " 'runs': 12, 'serviceUnits': 80640, 'price': 0.03, 'amount': 2419.20, 'vatPercent': 17}",
                changes);
    }

    private static JsonNode changed(String usual, String changes) {
        return ((ObjectNode) ReadBack.parse(usual)).setAll((ObjectNode) ReadBack.parse(changes));
    }
}
