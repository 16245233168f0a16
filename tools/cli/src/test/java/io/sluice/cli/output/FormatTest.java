package io.sluice.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.launcher.Http;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class FormatTest {
    private static final String ROW = """
            {"name": "=1+1,\\u001b[2J", "cost": 2419.20, "jobs": ["7", "8"], "user": null}""";

    @Test
    void csvKeepsTextFromBecomingAFormula() throws IOException {
        assertThat(written(Format.CSV)).isEqualTo("name,cost,jobs,user\n\"'=1+1,\u001b[2J\",2419.20,\"7,8\",\n");
    }

    @Test
    void aTableKeepsTextFromSteeringTheTerminal() throws IOException {
        assertThat(written(Format.TABLE)).isEqualTo("""
                NAME          COST  JOBS  USER
                =1+1,?[2J  2419.20  7,8   -
                total      2419.20
                """);
    }

    @Test
    void jsonKeepsEveryDigit() throws IOException {
        assertThat(written(Format.JSON)).contains("\"total\": {\"cost\":2419.20}");
        assertThat(Http.JSON.readTree(written(Format.JSON)).path("rows")).containsExactly(Http.JSON.readTree(ROW));
    }

    private static String written(Format format) throws IOException {
        StringWriter text = new StringWriter();
        Output output = format.to(new PrintWriter(text), List.of());
        output.row(Http.JSON.readTree(ROW));
        output.finish(Http.JSON.readTree("{\"cost\": 2419.20}"));
        return text.toString();
    }
}
