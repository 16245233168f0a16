package io.sluice.cli.help;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.cli.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class HelpTest {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

    @Test
    void everyCommandsHelpHasAnExampleOfIt() {
        assertThat(withAllBelow(Commands.all()))
                .hasSizeGreaterThan(100)
                .allSatisfy(command -> assertThat(command.getUsageMessage())
                        .containsPattern("\nExamples:\n  # .+\n  "
                                + command.getCommandSpec().qualifiedName()));
    }

    @Test
    void everyExampleParsesAndFitsALine() {
        assertThat(Examples.all()).allSatisfy(example -> {
            String[] words = WORD.matcher(example.command().replaceFirst(" > .*", ""))
                    .results()
                    .skip(1)
                    .map(word -> word.group(1) != null ? word.group(1) : word.group())
                    .toArray(String[]::new);

            assertThat(Commands.namedIn(words).parseArgs(words).hasSubcommand()).isTrue();
            assertThat(example.command()).startsWith("sluice ").hasSizeLessThan(78);
        });
    }

    @Test
    void theTopHelpListsEveryCommandInAGroupThoughNoneIsNamed() {
        String help = Commands.namedIn("--help").getUsageMessage();

        assertThat(help).containsSubsequence("Your login:", "  login ", "Billing:", "  charges ", "Examples:");
        assertThat(Commands.all().getSubcommands().keySet())
                .allSatisfy(name -> assertThat(help).containsOnlyOnce("\n  " + name + " "));
    }

    @Test
    void bashCompletesCommandsOptionsAndValues(@TempDir Path folder) throws IOException {
        Path script = Files.writeString(folder.resolve("completion"), CompletionCommand.script());

        assertThat(complete(script, "sluice lo")).containsExactlyInAnyOrder("login", "logout");
        assertThat(complete(script, "sluice report schedules se")).containsExactly("send");
        assertThat(complete(script, "sluice budgets add --al")).containsExactly("--alert-at");
        assertThat(complete(script, "sluice jobs --format j")).containsExactly("json");
    }

    private static List<String> complete(Path script, String line) throws IOException {
        Process bash = new ProcessBuilder("bash", "-c", """
                        source "$0"; COMP_LINE=$1; COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                        _complete_sluice; printf '%s\\n' "${COMPREPLY[@]}"
                        """, script.toString(), line).start();
        return new String(bash.getInputStream().readAllBytes(), UTF_8).lines().toList();
    }

    private static Stream<CommandLine> withAllBelow(CommandLine command) {
        return Stream.concat(
                Stream.of(command), command.getSubcommands().values().stream().flatMap(HelpTest::withAllBelow));
    }
}
