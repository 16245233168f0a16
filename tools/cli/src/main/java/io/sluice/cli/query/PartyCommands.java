package io.sluice.cli.query;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Who invoices, and who is invoiced. */
public final class PartyCommands {
    private static final String KEEPS = " An option that is left out keeps its value, and an empty one clears it.";

    private PartyCommands() {}

    abstract static class Listing extends QueryCommand {
        Listing(String resource) {
            super(resource);
        }

        @Override
        void reword(ObjectNode row) {
            if (row.has("address")) {
                row.put("address", row.path("address").asText().replace("\n", ", "));
            }
        }
    }

    abstract static class Setting extends Listing {
        @Option(names = "--name", paramLabel = "TEXT", description = "The legal name.")
        String name = "";

        @Option(names = "--address", paramLabel = "LINE", description = "Once for each line of the address.")
        List<String> address = new ArrayList<>();

        @Option(names = "--vat-number", paramLabel = "TEXT", description = "As invoices print it.")
        String vatNumber = "";

        @Option(
                names = "--due-days",
                paramLabel = "N",
                description = "From an invoice's date to when it is due. Default: the issuer's, or 30.")
        String dueDays = "";

        Setting(String resource) {
            super(resource);
        }
    }

    @Command(name = "issuer", description = "Show or set who invoices, and from when.", subcommands = SetIssuer.class)
    public static final class Issuer extends Listing {
        Issuer() {
            super("issuer");
        }
    }

    @Command(name = "set", description = "Set who invoices." + KEEPS)
    static final class SetIssuer extends Setting {
        @Option(
                names = "--payment",
                paramLabel = "LINE",
                description = "How to pay, such as an IBAN; once for each line.")
        List<String> payment = new ArrayList<>();

        @Option(
                names = "--invoice-from",
                paramLabel = "DATE",
                description = "The first day that is invoiced. Until it is set, nothing is.")
        String invoiceFrom = "";

        @Option(names = "--number-prefix", paramLabel = "TEXT", description = "Such as HPC-, for HPC-2027-0001.")
        String numberPrefix = "";

        SetIssuer() {
            super("issuer");
        }

        @Override
        public Integer call() throws IOException {
            return post("issuer", Map.of());
        }
    }

    @Command(
            name = "payers",
            description = "List who can be invoiced, or add or change one.",
            subcommands = SetPayer.class)
    public static final class Payers extends Listing {
        Payers() {
            super("payers");
        }
    }

    @Command(name = "set", description = "Add or change a payer." + KEEPS)
    static final class SetPayer extends Setting {
        @Parameters(paramLabel = "ID", description = "A short name, for 'accounts set --payer'.")
        String id = "";

        @Option(names = "--vat-percent", paramLabel = "N", description = "Default: the rate card's.")
        String vatPercent = "";

        @Option(names = "--vat-note", paramLabel = "TEXT", description = "Such as 'Reverse charge'.")
        String vatNote = "";

        SetPayer() {
            super("payers");
        }

        @Override
        public Integer call() throws IOException {
            return post("payers/" + Http.encode(id), Map.of());
        }
    }
}
