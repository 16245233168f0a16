package io.sluice.cli.query;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** A command whose rows or total are invoices. */
abstract class InvoiceListing extends QueryCommand {
    InvoiceListing() {
        super(
                "invoices",
                "id",
                "number",
                "kind",
                "state",
                "period",
                "payer",
                "costCentre",
                "grant",
                "net",
                "vat",
                "gross",
                "currency",
                "dueOn");
    }

    @Override
    void reword(ObjectNode row) {
        row.remove(List.of("issuer", "gaps"));
        if (row.has("payer")) {
            row.put("payer", row.at("/payer/id").asText());
            row.put(
                    "vat",
                    row.path("gross").decimalValue().subtract(row.path("net").decimalValue()));
        }
    }
}
