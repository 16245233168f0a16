package io.sluice.cli.query;

import io.sluice.cli.Subcommand;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Parameters;

/** Deletes one entry of a list. */
abstract class Removal extends Subcommand {
    @Parameters(paramLabel = "ID", description = "As it is listed.")
    String id = "";

    private final String resource;

    Removal(String resource) {
        this.resource = resource;
    }

    @Override
    public Integer call() throws IOException {
        api().call("DELETE", resource + "/" + Http.encode(id), Map.of(), null);
        return 0;
    }
}
