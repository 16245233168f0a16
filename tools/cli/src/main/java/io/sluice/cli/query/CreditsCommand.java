package io.sluice.cli.query;

import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "credits",
        description = "List credits and refunds, give one, or withdraw one. Each is a line of the next invoice.",
        subcommands = {CreditsCommand.Add.class, CreditsCommand.Refund.class, CreditsCommand.Withdraw.class})
public final class CreditsCommand extends QueryCommand {
    CreditsCommand() {
        super("credits");
    }

    abstract static class Giving extends QueryCommand {
        @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "It is printed on the invoice.")
        String reason = "";

        Giving() {
            super("credits");
        }
    }

    @Command(name = "add", description = "Credit an account with an amount.")
    static final class Add extends Giving {
        @Parameters(index = "0", paramLabel = "ACCOUNT")
        String account = "";

        @Parameters(index = "1", paramLabel = "AMOUNT", description = "Before VAT.")
        String amount = "";

        @Option(
                names = "--cluster",
                paramLabel = "NAME",
                description = "Needed where the account has another payer on each.")
        String cluster = "";

        @Option(names = "--date", paramLabel = "DATE", description = "The day whose payer gets it. Default: today.")
        String date = "";

        @Override
        public Integer call() throws IOException {
            return post("credits", Map.of("account", account, "amount", amount));
        }
    }

    @Command(name = "refund", description = "Give back what the runs of a job are charged.")
    static final class Refund extends Giving {
        @Parameters(paramLabel = "JOB", description = "Such as 123, which is also all of an array, or 123_4.")
        String job = "";

        @Option(names = "--cluster", required = true, paramLabel = "NAME", description = "Where it ran.")
        String cluster = "";

        @Option(
                names = "--submit",
                paramLabel = "TIME",
                description = "Only the runs that were submitted at this time.")
        String submit = "";

        @Override
        public Integer call() throws IOException {
            return post("refunds", Map.of("job", job));
        }
    }

    @Command(
            name = "withdraw",
            description = "Withdraw a credit or refund. If it was invoiced, the next invoice takes it back.")
    static final class Withdraw extends Removal {
        Withdraw() {
            super("credits");
        }
    }
}
