package io.sluice.cli.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.cli.output.WholeFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportStreamTest {
    private static final String ROWS = "name\n\"a\r\n# {\"\"cursor\"\":\"\"x\"\"}\nb\"\n";
    private static final String END = "# {\"cursor\":\"1.2\"}\n";

    @Test
    void aWholeExportComesUnchangedWithoutItsLastLine() throws IOException {
        String many = (ROWS + "Łukasz 研究\n").repeat(20_000);
        StringWriter out = new StringWriter();

        assertThat(ExportStream.ofRuns(stream(many + END), out).path("cursor").asText())
                .isEqualTo("1.2");
        assertThat(out).hasToString(many);
    }

    @Test
    void oneThatIsCutAnywhereFailsAndLeavesTheFileAsItWas(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("runs.csv"), "earlier");
        for (int length = 0; length < (ROWS + END).length(); length++) {
            InputStream cut = stream((ROWS + END).substring(0, length));

            assertThatThrownBy(() -> WholeFile.write(file, out -> ExportStream.ofRuns(cut, out)))
                    .hasMessageContaining("cut off");
        }
        assertThat(file).hasContent("earlier");
        assertThat(folder).isDirectoryNotContaining("glob:**.part");
    }

    @Test
    void xdmodsEndsInAnEmptyLine() throws IOException {
        StringWriter out = new StringWriter();
        ExportStream.ofXdmod(stream("1|a\n\n"), out);

        assertThat(out).hasToString("1|a\n");
        assertThatThrownBy(() -> ExportStream.ofXdmod(stream("1|a\n"), out)).hasMessageContaining("cut off");
    }

    private static InputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }
}
