package io.sluice.fairshare.yearly;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.AccountBook;
import io.sluice.contracts.Association;
import io.sluice.contracts.Change;
import io.sluice.fairshare.Sample;
import io.sluice.fairshare.tree.Tree;
import io.sluice.site.Site;
import io.sluice.site.SiteFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YearlySharesTest {
    private static final List<Association> SITE = Sample.associations(
            "root/root",
            "root>ul",
            "root>crps=2",
            "root>externals=3",
            "ul>science",
            "science>smith",
            "science>jones=7",
            "science>course=parent",
            "smith/ana",
            "smith/ben=9",
            "jones/ana=parent",
            "jones/cat=4");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"3 4, A", "1 3 2 3 3 3 1 1, A", "749 1000, B", "1 3 2 3, B", "1 4, C", "1 10 2 10, D", "1 1, A"})
    void aGradeBeginsAtItsBoundExactly(String fractions, Efficiency.Grade grade) {
        double[] numbers = Stream.of(fractions.split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        Efficiency efficiency = new Efficiency();
        efficiency.add(1, 0.01, 0.5, Double.NaN);
        for (int i = 0; i < numbers.length; i += 2) {
            efficiency.add(1, numbers[i] / numbers[i + 1], Double.NaN, Double.NaN);
        }
        efficiency.add(-1, 0.01, 0.5, Double.NaN);

        assertThat(efficiency.grade()).isEqualTo(grade);
        assertThat(efficiency.cpuPercent()).isNull();
    }

    @Test
    void withNoPolicyOnlyGradedUsersChange() throws IOException {
        assertThat(changes("")).containsExactly("jones cat 1", "smith ana 4");
    }

    @ParameterizedTest
    @CsvSource({"sum, 57, 26", "product, 357, 26"})
    void sharesFollowFromChildrenAndLastYearsInvestments(String combine, int unit, int group) throws IOException {
        assertThat(changes("""
                share-policy:
                  combine: %s
                  unit: {per-child: 2, alpha: 1/2}
                  group: {alpha: 3}
                  investments:
                    - {account: science, year: 2025, amount: 120000}
                    - {account: science, year: 2024, amount: 999999}
                    - {account: smith, year: 2025, amount: 29000, months: 36}
                    - {account: smith, year: 2025, amount: 399.50}
                """.formatted(combine)))
                .contains("science  " + unit, "smith  " + group, "jones  1")
                .noneMatch(change -> change.startsWith("course"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"UL: 80|ul  24", "ul: 30|crps  8;externals  12;ul  9", "ul: 50|ul  6"})
    void aFixedPartIsExact(String fixed, String expected) throws IOException {
        assertThat(changes("share-policy: {fixed-percent: {" + fixed + "}}"))
                .filteredOn(change -> change.contains("  "))
                .containsExactlyInAnyOrder(expected.split(";", -1));
    }

    /** A second run must plan nothing. */
    private List<String> changes(String yaml) throws IOException {
        Site.SharePolicy policy = SiteFile.read(Files.writeString(folder.resolve("site.yaml"), yaml))
                .sharePolicy();
        AccountBook accounts = new AccountBook(SITE, Map.of());
        Supplier<List<Change>> run = () -> new YearlyShares(
                        policy,
                        new Tree(accounts.associations()),
                        Map.of("ana", Efficiency.Grade.A, "cat", Efficiency.Grade.D),
                        2025)
                .changes(accounts);
        List<Change> changes = run.get();
        assertThat(run.get()).isEmpty();
        return changes.stream()
                .map(change -> change.account() + " " + change.user() + " " + change.to())
                .toList();
    }
}
