package io.sluice.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.contracts.ClusterFact;
import io.sluice.contracts.SlurmShare;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SshareListingTest {
    @Test
    void readsSlurmsOwn() throws IOException {
        assertThat(rows(Read.sample("slurm-22.05/sshare.psv")))
                .startsWith(
                        new SlurmShare("root", "", "", 0.0, 10122, null, null),
                        new SlurmShare("root", "root", "", 0.009901, 0, Double.POSITIVE_INFINITY, 1.0),
                        new SlurmShare("external", "", "", 0.19802, 1527, 1.312681, null));
    }

    @Test
    void readsOneThatASpreadsheetHasSaved() throws IOException {
        assertThat(rows(Read.text("Shares in May\r\n\r\nuser;ACCOUNT;RawUsage;FairShare\r\nana;  a;12;0,25\r\n")))
                .containsExactly(new SlurmShare("a", "ana", "", null, 12, null, 0.25));
    }

    @Test
    void leavesOutAssociationsThatItCannotTellApart() throws IOException {
        Read read = Read.text("Account|User|RawUsage\n a||9\n  a|ana|4\n  a|ana|5\n");

        assertThat(rows(read)).extracting(SlurmShare::rawUsage).containsExactly(9L);
        assertThat(read.reading().notes()).singleElement().asString().contains(Exports.SHARES);
    }

    private static List<SlurmShare> rows(Read read) {
        return read.facts(ClusterFact.Shares.class).get(0).rows();
    }
}
