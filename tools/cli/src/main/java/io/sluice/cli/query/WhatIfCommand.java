package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.cli.Api;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "what-if",
        description = "Show every user's rank now, and with the changes that you suppose. It changes nothing.")
public final class WhatIfCommand extends QueryCommand {
    @Mixin
    QueryCommands.OfCluster cluster = new QueryCommands.OfCluster();

    @Option(
            names = "--shares",
            split = ",",
            paramLabel = "NAME=N",
            description = "Other shares, such as astro=10 or, for a user, astro/asha=parent.")
    Map<String, String> shares = new LinkedHashMap<>();

    @Option(names = "--plan", paramLabel = "ID", description = "The changes of this plan.")
    @Nullable
    String plan;

    @Option(names = "--half-life", paramLabel = "TIME", description = "Such as 14d, or 0 for no decay.")
    @Nullable
    String halfLife;

    @Option(names = "--algorithm", paramLabel = "NAME", description = "fair-tree, classic or depth-oblivious.")
    @Nullable
    String algorithm;

    @CommandLine.ArgGroup(exclusive = false, heading = "A planned job:%n")
    @Nullable
    Job job;

    WhatIfCommand() {
        super("fairshare/what-if");
    }

    /** Its fields are those of the API. */
    static final class Job {
        @Option(
                names = "--job",
                required = true,
                paramLabel = "TRES",
                description = "What it holds, such as cpu=8,mem=64G,gres/gpu=2.")
        public @Nullable String tres;

        @Option(names = "--time", required = true, paramLabel = "TIME", description = "How long it runs, such as 12h.")
        public @Nullable String time;

        @Option(names = "--user", required = true, paramLabel = "NAME", description = "Whose it is.")
        public @Nullable String user;

        @Option(names = "--partition", required = true, paramLabel = "NAME", description = "Where it runs.")
        public @Nullable String partition;

        @Option(names = "--account", paramLabel = "NAME", description = "Needed if the user has several.")
        public @Nullable String account;

        @Option(names = "--qos", paramLabel = "NAME", description = "For its UsageFactor, which is otherwise 1.")
        public @Nullable String qos;
    }

    @Override
    public Integer call() throws IOException {
        Api api = api();
        Map<String, String> parameters = parameters();
        parameters.keySet().retainAll(Set.of("cluster"));
        ObjectNode supposition = Http.JSON
                .createObjectNode()
                .put("halfLife", halfLife)
                .put("algorithm", algorithm)
                .putPOJO("shares", shares)
                .putPOJO("job", job);
        if (plan != null) {
            JsonNode planned = api.get(PlanCommand.path(plan), Map.of());
            supposition.set("changes", planned.path("rows"));
            parameters.putIfAbsent("cluster", planned.at("/total/cluster").asText());
        }
        show(api.call("POST", "fairshare/what-if", parameters, Http.Body.json(supposition)));
        return 0;
    }
}
