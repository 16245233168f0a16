package io.sluice.cli.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sluice.cli.Subcommand;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "token",
        description =
                "Print a bearer token for the API, good for five minutes. It is the stored login's, or else the data folder's admin's.")
public final class TokenCommand extends Subcommand {
    @Option(
            names = "--user",
            paramLabel = "LOGIN",
            description =
                    "Log in as this user, on the data folder's host. The password is asked for, or read from standard input.")
    @Nullable
    String user;

    @Override
    public Integer call() throws IOException {
        out().println(
                        user == null
                                ? target().tokens(environment()).get()
                                : running(data()).realm().userToken(user, password()));
        return 0;
    }

    private String password() throws IOException {
        // In $(...) Java sees no console although the input is a terminal, so stty hides the typing in both cases.
        boolean typed = stty("-echo");
        Thread restore = new Thread(() -> stty("echo"));
        Runtime.getRuntime().addShutdownHook(restore);
        if (typed) {
            err().printf("Password of %s: ", user);
        }
        String password = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
        if (typed) {
            err().println();
        }
        return requireNonNullElse(password, "");
    }

    /** Whether it worked, which it does only on a terminal. */
    private static boolean stty(String setting) {
        try {
            return new ProcessBuilder("stty", setting)
                            .redirectInput(ProcessBuilder.Redirect.INHERIT)
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
