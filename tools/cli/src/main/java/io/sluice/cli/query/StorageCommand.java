package io.sluice.cli.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.cli.Subcommand;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "storage",
        description = "Show each owner's bytes and files against their quota, and when it fills.",
        subcommands = {StorageCommand.History.class, StorageCommand.Findings.class, StorageCommand.Forget.class})
public final class StorageCommand extends QueryCommand {
    @Mixin
    OfKind which = new OfKind();

    StorageCommand() {
        super(
                "storage",
                "filesystem",
                "fileset",
                "kind",
                "owner",
                "used",
                "quota",
                "files",
                "quotaFiles",
                "percent",
                "growthADay",
                "fullOn",
                "at");
    }

    @Override
    void reword(ObjectNode row) {
        withUnit(row, "usedBytes", "used");
        withUnit(row, "quotaBytes", "quota");
        withUnit(row, "bytesADay", "growthADay");
    }

    static class Whose {
        @Option(names = "--filesystem", paramLabel = "NAME", description = "Only this file system.")
        String filesystem = "";

        @Option(names = "--owner", paramLabel = "NAME", description = "Only this owner.")
        String owner = "";
    }

    static final class OfKind extends Whose {
        @Option(names = "--kind", paramLabel = "KIND", description = "user, group, project or dataset.")
        String kind = "";
    }

    @Command(name = "history", description = "Show one owner's usage day by day.")
    static final class History extends QueryCommand {
        @Mixin
        OfKind which = new OfKind();

        History() {
            super("storage/history", "filesystem", "fileset", "kind", "owner", "at", "used", "files");
        }

        @Override
        void reword(ObjectNode row) {
            withUnit(row, "usedBytes", "used");
        }
    }

    @Command(name = "findings", description = "Show the old files and Python environments that scans have found.")
    static final class Findings extends QueryCommand {
        @Mixin
        Whose whose = new Whose();

        Findings() {
            super("storage/findings", "filesystem", "found", "owner", "files", "size", "purgeDays", "at", "path");
        }

        @Override
        void reword(ObjectNode row) {
            withUnit(row, "bytes", "size");
        }
    }

    @Command(name = "forget", description = "Drop all that is known of a file system that is gone or has a new name.")
    static final class Forget extends Subcommand {
        @Parameters(paramLabel = "FILESYSTEM", description = "As 'sluice storage' lists it.")
        String filesystem = "";

        @Override
        public Integer call() throws IOException {
            api().call("DELETE", "storage", Map.of("filesystem", filesystem), null);
            return 0;
        }
    }

    private static void withUnit(ObjectNode row, String field, String shown) {
        JsonNode bytes = row.remove(field);
        if (bytes != null) {
            int power = (63 - Long.numberOfLeadingZeros(Math.max(1, Math.abs(bytes.asLong())))) / 10;
            row.put(
                    shown,
                    bytes.isNull()
                            ? null
                            : power == 0
                                    ? bytes + " B"
                                    : String.format(
                                            Locale.ROOT,
                                            "%.1f %siB",
                                            bytes.asDouble() / (1L << (10 * power)),
                                            "KMGTPE".charAt(power - 1)));
        }
    }
}
