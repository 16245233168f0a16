package io.sluice.cli.query;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.launcher.Http;
import io.sluice.rules.Rulebook;
import io.sluice.site.Section;
import io.sluice.site.SiteFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "policy",
        description = "Show each rule and whether it has the data to judge, try changed rules, or keep exemptions.",
        subcommands = {
            PolicyCommand.Try.class,
            PolicyCommand.Exempt.class,
            PolicyCommand.Listing.class,
            PolicyCommand.Withdraw.class
        })
public final class PolicyCommand extends QueryCommand {
    @Mixin
    QueryCommands.OfCluster cluster = new QueryCommands.OfCluster();

    PolicyCommand() {
        super("policy", "rule", "state", "judged", "unable", "settings", "lacks");
    }

    @Override
    void reword(ObjectNode row) {
        if (row.has("settings")) {
            List<String> entries = new ArrayList<>();
            row.path("settings")
                    .forEach(entry -> entries.add(entry.properties().stream()
                            .filter(one -> !Set.of("enabled=true", "urgent-after=0", "cancel-after=0")
                                    .contains(
                                            one.getKey() + "=" + one.getValue().asText()))
                            .map(one ->
                                    one.getKey() + "=" + one.getValue().asText().replaceFirst("(.{20}).{4,}", "$1..."))
                            .collect(Collectors.joining(" "))));
            List<String> lacks = new ArrayList<>();
            row.path("lacks").forEach(one -> lacks.add(one.asText()));
            row.put("settings", String.join("; ", entries)).put("lacks", String.join("; ", lacks));
        }
    }

    @Command(
            name = "test",
            description =
                    "Replay changed rules over history and the present, and show whom they would flag. Nothing is stored or sent.")
    static final class Try extends QueryCommand {
        @Parameters(paramLabel = "RULE", arity = "0..1", description = "Only this rule, turned on. Default: all.")
        @Nullable
        String rule;

        @Option(
                names = "--set",
                paramLabel = "KEY=VALUE",
                description = "A changed setting of the rule, such as below-percent=30 or partitions=[gpu,long].")
        Map<String, String> set = new LinkedHashMap<>();

        @Option(
                names = "--config",
                paramLabel = "FILE",
                description = "A site's file whose rules are tried. Default: those in force.")
        @Nullable
        Path config;

        @Mixin
        QueryCommands.Filter filter = new QueryCommands.Filter();

        Try() {
            super(
                    "policy/trials",
                    "rule",
                    "cluster",
                    "user",
                    "place",
                    "runs",
                    "runsToday",
                    "now",
                    "wastedCpuHours",
                    "wastedGpuHours",
                    "wastedCost",
                    "job",
                    "evidence");
        }

        @Override
        public Integer call() throws IOException {
            ObjectNode body = Http.JSON.createObjectNode().put("rule", rule);
            set.forEach((key, value) -> body.withArrayProperty("set").add(key + ": " + value));
            if (config != null) {
                Section policy = SiteFile.read(config).policy();
                if (set.isEmpty()) {
                    Rulebook.read(policy); // names the file's own line
                }
                body.put("policy", policy.toYaml());
            }
            Map<String, String> parameters = parameters();
            parameters.keySet().removeAll(Set.of("set", "config"));
            show(api().call("POST", "policy/trials", parameters, Http.Body.json(body)));
            return 0;
        }
    }

    @Command(name = "exempt", description = "Spare whatever meets all the given conditions.")
    static final class Exempt extends QueryCommand {
        @Mixin
        QueryCommands.OfCluster cluster = new QueryCommands.OfCluster();

        @Option(names = "--rule", paramLabel = "NAME", description = "Only from this rule.")
        String rule = "";

        @Option(names = "--user", paramLabel = "NAME", description = "This user.")
        String user = "";

        @Option(names = "--account", paramLabel = "NAME", description = "This account and all below it.")
        String account = "";

        @Option(names = "--job", paramLabel = "ID", description = "This job, or all tasks of this array.")
        String job = "";

        @Option(
                names = "--place",
                paramLabel = "NAME",
                description = "This node or file system, but not the jobs there.")
        String place = "";

        @Option(names = "--from", paramLabel = "TIME", description = "Default: now, and all time for a job.")
        String from = "";

        @Option(
                names = "--until",
                paramLabel = "TIME",
                required = true,
                description = "Its end: a date, a time, or a duration such as 7d.")
        String until = "";

        @Option(names = "--reason", paramLabel = "TEXT", required = true, description = "Why.")
        String reason = "";

        Exempt() {
            super("exemptions");
        }

        @Override
        public Integer call() throws IOException {
            show(api().call("POST", "exemptions", Map.of(), Http.Body.json(parameters())));
            return 0;
        }
    }

    @Command(name = "exemptions", description = "List the exemptions that have not ended.")
    static final class Listing extends QueryCommand {
        @Option(names = "--all", description = "Also those that have ended or were withdrawn.")
        boolean all;

        Listing() {
            super("exemptions");
        }
    }

    @Command(name = "withdraw", description = "Withdraw an exemption, so that it covers nothing, past or future.")
    static final class Withdraw extends Removal {
        Withdraw() {
            super("exemptions");
        }
    }
}
