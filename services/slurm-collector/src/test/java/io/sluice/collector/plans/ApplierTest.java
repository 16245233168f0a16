package io.sluice.collector.plans;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.Change;
import io.sluice.site.Site;
import io.sluice.site.SiteFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplierTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            commands: true                    | shares, removals
            allow-changes: [accounts, shares] | removals
            allow-changes: [shares, removals] |
            """)
    void slurmIsOnlyReadUnlessEachKindOfChangeIsAllowed(String setting, String lacking, @TempDir Path folder)
            throws IOException {
        Site.Cluster cluster = SiteFile.read(
                        Files.writeString(folder.resolve("site.yaml"), "clusters: [{name: lab, " + setting + "}]"))
                .clusters()
                .get(0);
        List<Change> changes = List.of(
                Change.of(Change.Kind.REMOVE_USER, "a", "ana", ""), Change.of(Change.Kind.SET_SHARES, "a", "", "2"));

        assertThat(Applier.notAllowed(cluster, changes)
                        .map(cause -> cause.replaceFirst(".*needs: ", ""))
                        .orElse(null))
                .isEqualTo(lacking);
    }
}
