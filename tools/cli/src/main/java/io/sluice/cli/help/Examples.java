package io.sluice.cli.help;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;

/** The examples that end each command's help. Each line of examples.txt is one, with its purpose after a #. */
public final class Examples {
    record Example(String command, String purpose) {
        /** A command shows those of its subcommands too, but for the top one. */
        boolean isOf(CommandSpec spec) {
            return (command + " ").startsWith(spec.qualifiedName() + (spec.parent() == null ? " -" : " "));
        }
    }

    private Examples() {}

    public static String section(Help help) {
        return all().stream()
                .filter(example -> example.isOf(help.commandSpec()))
                .map(example -> "  # " + example.purpose() + "\n  " + example.command() + "\n")
                .collect(Collectors.joining("", "\nExamples:\n", ""));
    }

    static List<Example> all() {
        try (InputStream in = requireNonNull(Examples.class.getResourceAsStream("examples.txt"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank())
                    .map(line -> line.split(" +# ", 2))
                    .map(parts -> new Example(parts[0], parts[1]))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
