package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Api;
import io.sluice.cli.output.Format;
import io.sluice.launcher.Http;
import io.sluice.launcher.Installation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "agents",
        description = "List the credentials of node agents, add one with the steps to install it, or withdraw one.",
        subcommands = {AgentsCommand.Add.class, AgentsCommand.Remove.class})
public final class AgentsCommand extends QueryCommand {
    AgentsCommand() {
        super("agents");
    }

    @Command(
            name = "add",
            description =
                    "Print the steps that install the agent on these nodes, with a new credential that can only send their samples.")
    static final class Add extends QueryCommand {
        @Parameters(paramLabel = "NODES", description = "As Slurm names them, such as gpu[01-64].")
        String nodes = "";

        @Mixin
        QueryCommands.OfCluster cluster = new QueryCommands.OfCluster();

        @Option(names = "--login", description = "They are login nodes, whose heavy processes are reported.")
        boolean login;

        @Option(names = "--storage", description = "They may also send listings and scans of storage.")
        boolean storage;

        Add() {
            super("agents");
        }

        @Override
        public Integer call() throws IOException {
            Map<String, String> parameters = parameters();
            parameters.remove("login");
            parameters.put("nodes", nodes);
            Path folder = Installation.current().home().resolve("tools/node-agent");
            Api api = api();
            JsonNode made = api.call("POST", "agents", parameters, Http.Body.json(Map.of()));
            if (format != Format.TABLE) {
                show(Http.JSON
                        .createObjectNode()
                        .set("rows", Http.JSON.createArrayNode().add(made)));
                return 0;
            }
            String certificate = made.path("certificate").asText("");
            out().print("""
                    # Copy these two files to %s, which need Java 25 or later:
                    #   %s
                    #   %s
                    # Then run this there as root. The credential is not shown again.
                    install -D -m 644 sluice-agent.jar /opt/sluice/sluice-agent.jar
                    install -m 644 sluice-agent.service /etc/systemd/system/
                    """.formatted(
                            nodes, folder.resolve("target/sluice-agent.jar"), folder.resolve("sluice-agent.service")));
            if (!certificate.isEmpty()) {
                out().print("cat >/opt/sluice/sluice.crt <<'END'\n" + certificate + "END\n");
            }
            out().print("install -m 600 /dev/stdin /etc/sluice-agent.properties <<'END'\nurl="
                    + made.path("url").asText(api.address().toString()) + "\ncredential="
                    + made.path("credential").asText() + "\n"
                    + (certificate.isEmpty() ? "" : "certificate=/opt/sluice/sluice.crt\n")
                    + (login ? "login=true\n" : "")
                    + (storage
                            ? "# storage.tank/home=zfs userspace -p tank/home\n# scan.scratch=/scratch\n# scan.scratch.purge-days=60\n"
                            : "")
                    + """
                    END
                    java -jar /opt/sluice/sluice-agent.jar check /etc/sluice-agent.properties >/dev/null &&
                        systemctl daemon-reload && systemctl enable sluice-agent && systemctl restart sluice-agent
                    """);
            if (!made.hasNonNull("url")) {
                out().flush();
                err().println(
                                "sluice: only this host reaches that address; for other nodes, first set outside.url in the site's file");
            }
            return 0;
        }
    }

    @Command(name = "remove", description = "Withdraw a credential.")
    static final class Remove extends Removal {
        Remove() {
            super("agents");
        }
    }
}
